import { isSentenceBreak } from '../cues/grammar.ts';
import { endsClause } from '../text/punctuation.ts';
import type { Span, Word } from '../transcript.ts';

/** Words taken to be one voice's. A change of voice is looked for only between phrases. */
export type Phrase = Span & {
  /** How unlikely a change of voice is just before it, from 0 (after a sentence and a pause) to 1. */
  cohesion: number;
};

/** Whisper may run two voices into one sentence, with a comma or nothing between them; a pause gives that away. */
const PAUSE_MS = 250;
const PAUSE_AFTER_COMMA_MS = 100;
/** After a pause this long, a change of voice is as likely as not, whatever the punctuation. */
const FREE_PAUSE_MS = 1000;
/** The cohesion of two sentences with no pause between them. */
const BETWEEN_SENTENCES = 0.2;

export function phrasesOf(words: readonly Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  words.forEach((word, index) => {
    const [before, last] = [words[index - 1], phrases.at(-1)];
    const pauseMs = Math.max(0, word.startMs - (before?.endMs ?? 0));
    const opensSentence = !before || isSentenceBreak(before, word);
    if (last && !opensSentence && pauseMs < (endsClause(before.text) ? PAUSE_AFTER_COMMA_MS : PAUSE_MS)) {
      last.endMs = Math.max(last.endMs, word.endMs);
      return;
    }
    const cohesion = (opensSentence ? BETWEEN_SENTENCES : 1) * Math.max(0, 1 - pauseMs / FREE_PAUSE_MS);
    phrases.push({ startMs: word.startMs, endMs: word.endMs, cohesion });
  });
  return phrases;
}
