import type { Word } from '../transcript.ts';
import { graphemesOf } from './graphemes.ts';

// These four come from the game whose module format we write: its subtitles must keep their look.
const TYPING_MS_PER_GRAPHEME = 30;
const SHORTEST_TYPING_MS = 80;
const LONGEST_TYPING_MS = 350;
const SHORTEST_REVEAL_MS = 50;

/** A word that types for its duration, after which the next word waits for the delay. */
export type PacedWord = Pick<Word, 'text' | 'attached'> & { durationMs: number; delayMs: number };

function typingMsOf(text: string): number {
  const unclampedMs = TYPING_MS_PER_GRAPHEME * graphemesOf(text).length;
  return Math.min(LONGEST_TYPING_MS, Math.max(SHORTEST_TYPING_MS, unclampedMs));
}

/** Paces from one word's start to the next one's. Adding up the silences between words finishes a line early. */
export function paceWords(words: readonly Word[], firstShownMs: number): PacedWord[] {
  let shownMs = firstShownMs;
  return words.map(({ text, attached }, index) => {
    const typingMs = typingMsOf(text);
    const next = words[index + 1];
    // From when this word appears, not when it is spoken, so the next pause repays what the floor has cost.
    const roomMs = next ? next.startMs - shownMs : typingMs;
    const durationMs = Math.max(SHORTEST_REVEAL_MS, Math.min(typingMs, roomMs));
    const delayMs = Math.max(0, roomMs - durationMs);
    shownMs += durationMs + delayMs;
    return { text, attached, durationMs, delayMs };
  });
}
