import { endsSentence } from '../text/punctuation.ts';
import { textOf, type Word } from '../transcript.ts';
import type { CaptionLine } from './events.ts';

/** In characters. A shorter caption is read at a glance, and a shorter piece is no thought of its own. */
const SPLIT_FROM = 90;
const LEAST_PIECE = 28;

/** A long caption is split where its sentences end. */
export function splitLines(words: readonly Word[]): CaptionLine[] {
  const isLong = textOf(words).length >= SPLIT_FROM;
  const lines: CaptionLine[] = [];
  let from = 0;
  for (const [at, word] of words.entries()) {
    const [text, rest] = [textOf(words.slice(from, at + 1)), textOf(words.slice(at + 1))];
    const isBreak = isLong && endsSentence(word.text) && text.length >= LEAST_PIECE && rest.length >= LEAST_PIECE;
    if (!isBreak && at < words.length - 1) continue;
    lines.push({ startMs: words[from]?.startMs ?? word.startMs, endMs: word.endMs, text });
    from = at + 1;
  }
  return lines;
}
