/** What Whisper made of one window, and the words in it. */
import { splitWords } from '../text/terms.ts';
import type { Word } from '../transcript.ts';

export type Peak = { atMs: number; weight: number };

/** One token, or the few that together make a whole character. */
export type Piece = {
  text: string;
  logProbs: number[];
  /** Where Whisper listened while writing it. Known for the first reading only. */
  peaks: Peak[];
};

export type Reading = {
  pieces: Piece[];
  /** Of every token, the closing one included. */
  logProb: number;
  /** False when the search ended before this reading did. For the first reading, that means a loop. */
  finished: boolean;
};

/** Nats credited for each token, so that a reading cannot win by skipping a sentence. Ranking by the mean was a point worse. */
export const TOKEN_CREDIT = 0.25;

export type WhisperResult = {
  /** Best first. */
  readings: Reading[];
  /** The likeliest few, best first. */
  languages: { code: string; chance: number }[];
  noSpeechLogProb: number;
};

export type ReadWord = {
  text: string;
  attached: boolean;
  /** Indices of the pieces that spell it, punctuation aside. */
  pieces: number[];
};

/** Whisper sometimes puts spaces between Japanese or Chinese sentences, where none belong. */
const IDEOGRAPHIC = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}！？，]/u;

const isLexical = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Whisper often starts a short take in lower case. Georgian is left out: it has capitals but does not use them so. */
export function withOpeningCapital(words: readonly Word[], language: string): Word[] {
  const capitalise = (text: string): string =>
    /\p{Lu}/u.test(text)
      ? text
      : text.replace(/(?<=^\p{P}*)[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u, (letter) =>
          letter.toLocaleUpperCase(language),
        );
  return words.map((word, index) => (index === 0 ? { ...word, text: capitalise(word.text) } : word));
}

export function wordsOf({ pieces }: Reading): ReadWord[] {
  const text = pieces.map((piece) => piece.text).join('');
  const pieceAt = pieces.flatMap((piece, index) => Array<number>(piece.text.length).fill(index));
  const words: ReadWord[] = [];
  let at = 0;
  // "Wait...what?" and "no—never" are two words each, which no space shows.
  for (const written of splitWords(text).flatMap((word) => word.split(/(?<=\p{L}(?:\.{3}|[…—]))(?=\p{L})/u))) {
    const from = text.indexOf(written, at);
    const attached =
      words.length > 0 &&
      (from === at || (IDEOGRAPHIC.test(text.charAt(at - 1)) && IDEOGRAPHIC.test(written.charAt(0))));
    at = from + written.length;
    const previous = words.at(-1);
    if (isLexical(written)) {
      const own = [...new Set(pieceAt.slice(from, at))].filter((index) => isLexical(pieces[index]?.text ?? ''));
      words.push({ text: written, attached, pieces: own });
    } else if (previous) previous.text += attached ? written : ` ${written}`;
  }
  return words;
}
