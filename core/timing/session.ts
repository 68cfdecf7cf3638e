import type { Caption } from './captions.ts';
import { type PacedWord, paceWords } from './pace.ts';

/** One on-screen line of a bark or monologue, and the wait between its last word and the next node. */
export type SessionNode = { words: PacedWord[]; delayMs: number };

function paceCaptions(captions: readonly Caption[]): { silenceMs: number; words: PacedWord[] } {
  const silenceMs = captions[0]?.startMs ?? 0;
  const spoken = captions.flatMap((caption) => caption.words);
  return { silenceMs, words: paceWords(spoken, silenceMs) };
}

export function barkSession(captions: readonly Caption[]): SessionNode[] {
  const { silenceMs, words } = paceCaptions(captions);
  // A delay, not a duration, because players may scale durations.
  const silence = silenceMs > 0 ? [{ text: '', attached: false, durationMs: 0, delayMs: silenceMs }] : [];
  return [{ words: [...silence, ...words], delayMs: 0 }];
}

/** Paced as a whole and then cut, so that a line's last word never types past the next line's start. */
export function monologueSession(captions: readonly Caption[]): SessionNode[] {
  const { silenceMs, words } = paceCaptions(captions);
  let used = 0;
  const spoken = captions.map((caption) => {
    const own = words.slice(used, used + caption.words.length);
    used += own.length;
    const last = own.at(-1);
    return {
      words: own.map((word) => (word === last ? { ...word, delayMs: 0 } : word)),
      delayMs: last?.delayMs ?? 0,
    };
  });
  return [{ words: [], delayMs: silenceMs }, ...spoken];
}
