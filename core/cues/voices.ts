import type { Turn } from '../cue.ts';
import type { Word } from '../transcript.ts';

/** Each word's voice: that of the turn nearest its middle, since a typed word may lie outside every turn. */
export function voicesOfWords(words: readonly Word[], turns: readonly Turn[]): (number | null)[] {
  const ordered = turns.toSorted((a, b) => a.startMs - b.startMs);
  let index = 0;
  return words.map((word) => {
    const middleMs = (word.startMs + word.endMs) / 2;
    for (let next = ordered[index + 1]; next; next = ordered[index + 1]) {
      if (middleMs < ((ordered[index]?.endMs ?? 0) + next.startMs) / 2) break;
      index++;
    }
    return ordered[index]?.voice ?? null;
  });
}
