import type { Flag } from '../flag.ts';
import type { Take } from '../take.ts';
import type { Span } from '../transcript.ts';

/** Some words of a take or, with a count of 0, the gap before `firstWord`. */
export type WordRange = { firstWord: number; wordCount: number };

type Timed = Pick<Take, 'words' | 'startMs' | 'endMs'>;

export function spanOfRange({ words, startMs, endMs }: Timed, { firstWord, wordCount }: WordRange): Span {
  const [first, last] = [words[firstWord], words[firstWord + wordCount - 1]];
  if (wordCount > 0 && first && last) return { startMs: first.startMs, endMs: last.endMs };
  const gapEndMs = first?.startMs ?? endMs;
  return { startMs: Math.min(words[firstWord - 1]?.endMs ?? startMs, gapEndMs), endMs: gapEndMs };
}

export const isWholeTake = (take: Timed, flag: Flag): boolean =>
  flag.firstWord === null && flag.startMs <= take.startMs && flag.endMs >= take.endMs;

/** The words that a flag is about, or the gap that it lies in. */
export function rangeOfFlag(take: Timed, flag: Flag): WordRange {
  if (flag.firstWord !== null && flag.lastWord !== null) {
    return { firstWord: flag.firstWord, wordCount: flag.lastWord - flag.firstWord + 1 };
  }
  if (isWholeTake(take, flag)) return clampRange(take, { firstWord: 0, wordCount: 1 });
  const doubled = flag.startMs + flag.endMs;
  return { firstWord: take.words.filter((word) => word.startMs + word.endMs < doubled).length, wordCount: 0 };
}

/** The nearest range that the take has, after an edit took words away. */
export function clampRange({ words }: Pick<Take, 'words'>, { firstWord, wordCount }: WordRange): WordRange {
  const first = Math.max(0, Math.min(firstWord, words.length - Math.min(wordCount, 1)));
  return { firstWord: first, wordCount: Math.min(wordCount, words.length - first) };
}

/** A gap touches only the same gap. */
export function touches(a: WordRange, b: WordRange): boolean {
  if (a.wordCount === 0 || b.wordCount === 0) return a.wordCount === b.wordCount && a.firstWord === b.firstWord;
  return a.firstWord < b.firstWord + b.wordCount && b.firstWord < a.firstWord + a.wordCount;
}
