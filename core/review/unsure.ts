import type { Flag } from '../flag.ts';
import { textOf, type Word } from '../transcript.ts';

/** One flag for each run of words under `minConfidence`, among the words from `from` up to `to`. */
export function flagUnsureWords(words: readonly Word[], minConfidence: number, from = 0, to = words.length): Flag[] {
  const isUnsure = (at: number): boolean => at >= from && at < to && (words[at]?.confidence ?? 1) < minConfidence;
  return words.flatMap((word, firstWord) => {
    if (!isUnsure(firstWord) || isUnsure(firstWord - 1)) return [];
    let lastWord = firstWord;
    while (isUnsure(lastWord + 1)) lastWord++;
    const detail = `The model is unsure of "${textOf(words.slice(firstWord, lastWord + 1))}".`;
    const endMs = words[lastWord]?.endMs ?? word.endMs;
    return { reason: 'low-confidence', startMs: word.startMs, endMs, firstWord, lastWord, detail };
  });
}
