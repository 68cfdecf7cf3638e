import type { Turn } from '../cue.ts';
import type { Decision } from '../decision.ts';
import type { Problem } from '../problem.ts';
import type { Transcript, Word } from '../transcript.ts';

/** A source's transcript in use, without its acoustics, which are read only when needed. */
export type Hearing = Omit<Transcript, 'acoustics'> & {
  transcriptId: number;
  durationMs: number;
  model: string;
  /** Null until voices have been looked for, which is done for cutscenes only. */
  turns: Turn[] | null;
};

/** All that is stored about a take. Replaced, never changed, so that identity tells what needs working out again. */
export type TakeRecord = {
  id: number;
  file: string;
  sourceHash: string;
  stamp: string;
  slot: string;
  version: number;
  problem: Problem | null;
  hearing: Hearing | null;
  decision: Decision;
};

const NO_WORDS: Word[] = [];

export const wordsOf = (record: TakeRecord): Word[] => record.decision.words ?? record.hearing?.words ?? NO_WORDS;
