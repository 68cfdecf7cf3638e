import { englishReadingOf, isNumber, isNumeral } from '../text/numerals.ts';
import { splitWords, termsOf } from '../text/terms.ts';

const NAMES_A_LINE = new Set(['line', 'number', 'cue', 'item', 'slate']);
/** The number after one of these is not the line's. */
const NAMES_SOMETHING_ELSE = new Set(['take', 'scene', 'version', 'read', 'alt', 'page']);
const FILLS_A_SLATE = new Set(['this', 'is', 'and', 'pickup', 'ok', 'okay']);

/** What is said in a booth between reads. Only a piece made of nothing else counts, and only when it is no line. */
const CHATTER = new RegExp(
  `^(?:(?:${[
    'sorry|oops|ok|okay|all right|alright|right|um+|uh+|er+|ahem|rolling|we are rolling|hold on|hang on|wait|from the top',
    '(?:let me|let us|i will|can i) (?:try|do|take) (?:that|it|this)(?: one)?|again|one more(?: time)?|once more',
    'how was that|was that (?:ok|okay|good)|that was (?:good|great)|moving on|next(?: one| line)?',
  ].join('|')}) ?)+$`,
);
const LONGEST_CHATTER_TERMS = 14;

const plainTerms = (text: string): string[] => termsOf(splitWords(text)).map((term) => term.text);

export function isChatter(text: string): boolean {
  const terms = plainTerms(text);
  return terms.length <= LONGEST_CHATTER_TERMS && CHATTER.test(terms.join(' '));
}

const spoken = (terms: string[]): string =>
  terms
    .flatMap((term) => (isNumeral(term) ? englishReadingOf(term) : term))
    .filter((term) => term !== 'and')
    .join(' ');

/** Reads "Line 33, take two" as the script's label 33. The label is null for a slate that names none of `labels`. */
export function slateReader(labels: readonly string[]): (text: string) => { label: string | null } | null {
  let byReading: Map<string, string> | undefined;
  return (text) => {
    const terms = plainTerms(text);
    const isSlateTerm = (term: string): boolean =>
      isNumber(term) || NAMES_A_LINE.has(term) || NAMES_SOMETHING_ELSE.has(term) || FILLS_A_SLATE.has(term);
    if (!terms.some(isNumber) || !terms.every(isSlateTerm)) return null;
    const number: string[] = [];
    let isLines = true;
    for (const term of terms) {
      if (isNumber(term) || term === 'and') {
        if (isLines) number.push(term);
      } else if (number.length > 0) break;
      else isLines = !NAMES_SOMETHING_ELSE.has(term);
    }
    byReading ??= new Map(
      labels.filter((label) => /^\d{1,6}$/.test(label)).map((label) => [spoken([String(Number(label))]), label]),
    );
    return { label: byReading.get(spoken(number)) ?? null };
  };
}
