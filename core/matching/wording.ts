import { type Codes, codesOf, sortWords } from '../text/fuzzy.ts';
import { englishReadingOf, isNumeral } from '../text/numerals.ts';
import { endsSentence } from '../text/punctuation.ts';
import { splitWords, type Term, termsOf } from '../text/terms.ts';

/** A text made ready for scoring. */
export type Wording = {
  words: readonly string[];
  terms: readonly Term[];
  hasNumerals: boolean;
  /** The terms with spaces between them, numerals spelled out. Equal for texts that are said alike. */
  plain: string;
  spaced: Codes;
  sorted: Codes;
  /** The letters alone, with no spaces or doubles, so that "YEAAAH" is "yeah" and "all most" is "almost". */
  letters: Codes;
  /** Where each term starts in `letters`, and then where the last one ends. */
  edges: readonly number[];
  /** The written word behind each term of `edges`. */
  owners: readonly number[];
};

/** Two minutes of speech. What follows cannot change which line a take is, and scoring is quadratic in length. */
const MOST_TERMS = 400;

export function wordingOfTerms(words: readonly string[], terms: readonly Term[]): Wording {
  const hasNumerals = terms.some((term) => isNumeral(term.text));
  const spoken = hasNumerals
    ? terms.flatMap((term) =>
        isNumeral(term.text) ? englishReadingOf(term.text).map((text) => ({ ...term, text })) : term,
      )
    : terms;
  const plain = spoken.map((term) => term.text).join(' ');
  const spaced = codesOf(plain);
  const letters: number[] = [];
  const edges = [0];
  let previous = 0;
  for (const code of spaced) {
    if (code === 0x20) edges.push(letters.length);
    else if (code !== previous) letters.push(code);
    previous = code;
  }
  edges.push(letters.length);
  const sorted = codesOf(sortWords(plain));
  return { words, terms, hasNumerals, plain, spaced, sorted, letters, edges, owners: spoken.map((term) => term.word) };
}

export function wordingOf(text: string): Wording {
  const words = splitWords(text);
  return wordingOfTerms(words, termsOf(words).slice(0, MOST_TERMS));
}

/** Whether a sentence, or the text, starts or ends at this edge. */
export function isSentenceEdge({ words, owners }: Wording, edge: number): boolean {
  const before = owners[edge - 1];
  const after = owners[edge];
  return before === undefined || after === undefined || words.slice(before, after).some(endsSentence);
}
