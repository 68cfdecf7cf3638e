import { diffWords } from '../review/diff.ts';
import { changeOfMeaning } from '../review/meaning.ts';
import { spellAlike } from '../text/respell.ts';
import { type Term, termsOf } from '../text/terms.ts';
import type { Word } from '../transcript.ts';

export type Errors = {
  /** Counted as terms, so "don't" is two and "15" is "fifteen". */
  words: number;
  wrongWords: number;
  cer: number;
  /** The indexes of the words meant that were not heard so. */
  missed: number[];
  /** The most words lost or added in one place. */
  longestGap: number;
  /** A negation or a number was heard otherwise. */
  changesMeaning: boolean;
};

/** Levenshtein's distance. */
function distance<Unit>(a: ArrayLike<Unit>, b: ArrayLike<Unit>): number {
  const row = Int32Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 0; i < a.length; i++) {
    let diagonal = i;
    row[0] = i + 1;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1] as number;
      row[j + 1] = Math.min(above + 1, (row[j] as number) + 1, diagonal + Number(a[i] !== b[j]));
      diagonal = above;
    }
  }
  return row[b.length] as number;
}

/** Holds what was heard to the words meant. Case, punctuation, and numerals or compounds spelled otherwise are no errors. */
export function errorsOf(heard: readonly Word[], meant: readonly string[]): Errors {
  const textsOf = (terms: readonly Term[]): string[] => terms.map(({ text }) => text);
  const [heardTerms = [], meantTerms = []] = spellAlike(termsOf(heard.map(({ text }) => text)), termsOf(meant)).map(
    textsOf,
  );
  const letters = meantTerms.join('');
  const errors: Errors = {
    words: Math.max(1, meantTerms.length),
    wrongWords: distance(heardTerms, meantTerms),
    cer: distance(heardTerms.join(''), letters) / Math.max(1, letters.length),
    missed: [],
    longestGap: 0,
    changesMeaning: false,
  };
  let at = 0;
  for (const { kind, firstWord, wordCount, scriptWords } of diffWords(heard, meant.join(' '))) {
    if (kind !== 'same') {
      errors.missed.push(...scriptWords.map((_, index) => at + index));
      errors.longestGap = Math.max(errors.longestGap, Math.abs(wordCount - scriptWords.length));
      const words = heard.slice(firstWord, firstWord + wordCount).map(({ text }) => text);
      // As if nouns had capitals, so that a name spelled otherwise is no change of meaning.
      errors.changesMeaning ||=
        changeOfMeaning({ words, before: undefined }, { words: scriptWords, before: undefined }, true) !== null;
    }
    at += scriptWords.length;
  }
  return errors;
}
