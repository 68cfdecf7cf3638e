import type { Turn } from '../cue.ts';
import type { Decision } from '../decision.ts';
import type { Problem } from '../problem.ts';
import type { StoredRegion } from '../regions/region.ts';
import type { Measurements } from '../technical/measurements.ts';
import type { Span, Transcript, Word } from '../transcript.ts';
import type { Generation } from '../voice/generated.ts';

/** A source's transcript in use, without its acoustics, which are read only when needed. */
export type Hearing = Omit<Transcript, 'acoustics'> & {
  transcriptId: number;
  durationMs: number;
  model: string;
  measurements: Measurements | null;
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
  region: StoredRegion | null;
  starred: boolean;
  generation: Generation | null;
  problem: Problem | null;
  hearing: Hearing | null;
  decision: Decision;
};

const NO_WORDS: Word[] = [];

export const wordsOf = (record: TakeRecord): Word[] => record.decision.words ?? record.hearing?.words ?? NO_WORDS;

/** What transcripts are filed under. A region is heard alone, so it counts as a source of its own. */
export const sourceKeyOf = ({ sourceHash, region }: { sourceHash: string; region: Span | null }): string =>
  region ? `${sourceHash}@${region.startMs}-${region.endMs}` : sourceHash;

export const spanOf = ({ region, hearing }: TakeRecord): Span => ({
  startMs: region?.startMs ?? 0,
  endMs: region?.endMs ?? hearing?.durationMs ?? 0,
});

export const isAside = ({ region, decision }: TakeRecord): boolean => decision.aside ?? region?.aside ?? false;
