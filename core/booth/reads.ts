/** Finds the script line that the actor has just read. It only guides the director: takes are matched afresh. */
import type { Line } from '../line.ts';
import type { MatchThresholds } from '../match.ts';
import { assignScope } from '../matching/assign.ts';
import { scoreTake } from '../matching/score.ts';
import { groupPieces } from '../regions/group.ts';
import { type Difference, diffWords } from '../review/diff.ts';
import { joinWords } from '../text/terms.ts';
import { type Span, textOf } from '../transcript.ts';
import type { Caption } from './events.ts';

/** A run of a read that agrees with the script or departs from it. One of the texts may be empty. */
export type Passage = { kind: Difference['kind']; heard: string; scripted: string };

/** It replaces any earlier read of its chunks: a line with a pause in it is first seen in part. */
export type Read = Span & { chunks: number[] } & (
    | { verdict: 'exact' | 'differs' | 'unsure'; lineKey: number; passages: Passage[] }
    /** `aside` is a slate, a false start, chatter or noise. */
    | { verdict: 'unscripted' | 'aside'; lineKey: null; passages: [] }
  );

type Heard = Pick<Caption, 'chunk' | 'startMs' | 'endMs' | 'text' | 'words' | 'language'>;

/** The longest lines in games are spoken in about this many breaths. */
export const MOST_CHUNKS_IN_READ = 8;

/** The read that the last of these finals ends. */
export function lastRead(finals: readonly Heard[], lines: readonly Line[], thresholds: MatchThresholds): Read | null {
  const group = groupPieces(finals, lines).at(-1);
  if (!group) return null;
  const { startMs, endMs, text } = group;
  const own = finals.filter((final) => final.startMs >= startMs);
  const read = { startMs, endMs, chunks: own.map((final) => final.chunk) };
  if (group.aside) return { ...read, verdict: 'aside', lineKey: null, passages: [] };

  const take = { id: 0, file: '', text, language: own[0]?.language, candidates: scoreTake(text, lines) };
  const match = assignScope([take], lines, thresholds).get(take.id);
  const line = lines.find(({ key }) => key === match?.lineKey);
  if (!line) return { ...read, verdict: text === '' ? 'aside' : 'unscripted', lineKey: null, passages: [] };

  const words = own.flatMap((final) => final.words);
  const passages = diffWords(words, line.text).map(({ kind, firstWord, wordCount, scriptWords }) => ({
    kind,
    heard: textOf(words.slice(firstWord, firstWord + wordCount)),
    scripted: joinWords(scriptWords),
  }));
  // Any cough fits a wordless line.
  const isSure = match?.state === 'auto' && text !== '';
  const verdict = !isSure ? 'unsure' : passages.every(({ kind }) => kind === 'same') ? 'exact' : 'differs';
  return { ...read, verdict, lineKey: line.key, passages };
}
