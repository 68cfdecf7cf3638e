import anyAscii from 'any-ascii';
import { englishReadingOf, isNumeral } from '../text/numerals.ts';
import { termsOf } from '../text/terms.ts';
import { ALPHABET } from './acoustics.ts';

/** Written short but said long. Contractions are left alone: the aligner spells them as they sound. */
const NEEDS_READING_OUT = /[\d%&]|^\W*(?:mrs?|dr|ok)\W*$/i;

/** Text as the aligner would spell it, with `|` between words. A stretched "Nooooo" is still one vowel to it. */
export const spell = (text: string): string =>
  plainWords(text)
    .join('|')
    .replace(/([A-Z])\1{2,}/g, '$1');

/** In Latin capitals and apostrophes, with numerals read out. */
export function plainWords(text: string): string[] {
  const words = text.split(/\s+/).flatMap((word) => {
    if (!NEEDS_READING_OUT.test(word)) return word;
    return termsOf([word]).flatMap((term) => (isNumeral(term.text) ? englishReadingOf(term.text) : term.text));
  });
  const letters = anyAscii(words.join(' ').replace(/[^\p{L}\p{M}'’]/gu, ' ')).toUpperCase();
  return letters.match(/[A-Z]+(?:'[A-Z]+)*/g) ?? [];
}

export const symbolsOf = (spelling: string): number[] => Array.from(spelling, (letter) => ALPHABET.indexOf(letter));
