import type { Cue } from '../../core/cue.ts';
import { cueIndexOf } from '../../core/edits/cues.ts';
import type { Take } from '../../core/take.ts';
import { spanOfRange } from '../../core/takes/word-range.ts';
import { type Span, textOf } from '../../core/transcript.ts';

/** The cue that holds the selection. The gap after the last word counts as the last cue's. */
export const selectedCueIndex = (take: Take, firstWord: number): number =>
  cueIndexOf(take.cues, Math.min(firstWord, take.words.length - 1));

export const spanOfCue = (take: Take, { firstWord, lastWord }: Cue): Span =>
  spanOfRange(take, { firstWord, wordCount: lastWord - firstWord + 1 });

export const textOfCue = (take: Take, cue: Cue): string => textOf(take.words.slice(cue.firstWord, cue.lastWord + 1));

export function wordStartingNearest(take: Take, sourceMs: number): number {
  const distances = take.words.map((word) => Math.abs(word.startMs - sourceMs));
  return distances.indexOf(Math.min(...distances));
}
