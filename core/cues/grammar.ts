import { endsClause, endsSentence } from '../text/punctuation.ts';
import type { Word } from '../transcript.ts';

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Articles, possessives and titles, in English, Dutch, German, French, Spanish and Italian. */
const LEANS_FORWARD = wordSet(`a an the my your our their its mr. mrs. ms. dr. de het een der das ein eine einen
  le la les un une el los las una il`);
const CONJUNCTIONS = wordSet(`and but or so because although though if unless until when while where which who that
  en maar omdat dat als und aber oder weil dass wenn et mais ou que y pero porque и но а что если когда`);
const PREPOSITIONS = wordSet(`about after at before by for from in into of on over through to under with without
  van met voor naar mit von für avec pour dans con para в на с для`);
/** Japanese particles and endings, which belong to the word before them. */
const LEANS_BACK = /^\p{sc=Hiragana}{1,2}\P{L}*$/u;

/** An ellipsis before a small letter is a hesitation, not the end. */
export function isSentenceBreak(before: Word, after: Word): boolean {
  return endsSentence(before.text) && !(/(?:…|\.\.)\W*$/.test(before.text) && /^\P{L}*\p{Ll}/u.test(after.text));
}

export const partsArticleFromNoun = (before: Word): boolean => LEANS_FORWARD.has(before.text.toLowerCase());

/** How well a line break reads between two words, from -1 (avoid) through 0 (anywhere) to 1 (between sentences). */
export function breakQuality(before: Word, after: Word): number {
  if (isSentenceBreak(before, after)) return 1;
  if (endsClause(before.text) || endsSentence(before.text)) return 0.7;
  if (partsArticleFromNoun(before) || (after.attached && LEANS_BACK.test(after.text))) return -1;
  const [last, next] = [before.text.toLowerCase(), after.text.toLowerCase()];
  if (CONJUNCTIONS.has(last) || PREPOSITIONS.has(last)) return -0.3;
  if (CONJUNCTIONS.has(next)) return 0.45;
  return PREPOSITIONS.has(next) ? 0.3 : 0;
}
