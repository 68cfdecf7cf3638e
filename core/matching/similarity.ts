import { bestPassage, commonLength, partialRatio, ratio } from '../text/fuzzy.ts';
import { respellNumerals } from '../text/respell.ts';
import { isSentenceEdge, type Wording, wordingOfTerms } from './wording.ts';

/** In a word or two, one letter makes another word: "now" must not score 80 against "no". Both texts are counted. */
const SHORT_PAIR = { letters: 16, costPerLetter: 2 };
/** The same words in another order are a little less than the line: two lines may differ in order alone. */
const REORDER_COST = 5;

/**
 * What a perfect partial match is worth. The parts add up to at most 91, so a whole line always leads by the default
 * margin, and a line of one short word stays under the default threshold wherever it is found.
 */
const PARTIAL = { base: 60, length: 22, share: 6, opening: 5, sentence: 7, most: 91 };
/** A short passage that neither opens the text nor is a sentence of it is mostly chance: a few common words in a row. */
const ADRIFT_COST = 12;
/** About five words: from here on, a passage is unlikely to recur by chance. */
const DISTINCTIVE_LETTERS = 16;
/** A take that holds only a part of its line is a false start more often than a read. */
const FRAGMENT_COST = 14;
/** Texts closer in length than this are judged whole. */
const PARTIAL_SHARE = 0.85;

function partialScore(part: Wording, whole: Wording): number {
  const passage = bestPassage(part.letters, whole.letters, whole.edges);
  const isSentence = isSentenceEdge(whole, passage.first) && isSentenceEdge(whole, passage.last);
  const worth =
    PARTIAL.base +
    PARTIAL.length * Math.min(1, part.letters.length / DISTINCTIVE_LETTERS) +
    (PARTIAL.share * part.letters.length) / whole.letters.length +
    (passage.first === 0 ? PARTIAL.opening : 0) +
    (isSentence ? PARTIAL.sentence : 0);
  const isAdrift = passage.first > 0 && !isSentence && part.letters.length < DISTINCTIVE_LETTERS;
  return Math.min(PARTIAL.most, worth) - (100 - passage.ratio) - (isAdrift ? ADRIFT_COST : 0);
}

function withNumeralsOf(wording: Wording, other: Wording): Wording {
  return wording.hasNumerals ? wordingOfTerms(wording.words, respellNumerals(wording.terms, other.terms)) : wording;
}

/** The adjusted score of a take's words against a line's, from 0 to 100. */
export function similarity(heardWording: Wording, lineWording: Wording): number {
  if (heardWording.plain === lineWording.plain) return 100;
  const heard = withNumeralsOf(heardWording, lineWording);
  const line = withNumeralsOf(lineWording, heardWording);
  const total = heard.letters.length + line.letters.length;
  const common = commonLength(heard.letters, line.letters);
  if (common === 0) return 0;
  if (2 * common === total) return 100;
  const inexact = Math.max(0, SHORT_PAIR.letters - total) * SHORT_PAIR.costPerLetter;
  let best = Math.max((200 * common) / total, ratio(heard.sorted, line.sorted) - REORDER_COST) - inexact;

  const [part, whole] = line.letters.length < heard.letters.length ? [line, heard] : [heard, line];
  const cost = part === heard ? FRAGMENT_COST : 0;
  const atMost = PARTIAL.most - cost - 100 + (200 * common) / (common + part.letters.length);
  if (part.letters.length < PARTIAL_SHARE * whole.letters.length && atMost > best) {
    best = Math.max(best, partialScore(part, whole) - cost);
  }
  return Math.max(0, best);
}

/** The score before adjustment: the better of `token_sort_ratio` and `partial_ratio`. */
export function rawSimilarity(heard: Wording, line: Wording): number {
  if (heard.plain === line.plain) return 100;
  return Math.max(ratio(heard.sorted, line.sorted), partialRatio(heard.spaced, line.spaced));
}
