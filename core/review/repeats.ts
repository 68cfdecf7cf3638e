import { codesOf, ratio } from '../text/fuzzy.ts';
import { splitWords, termsOf } from '../text/terms.ts';

/** A second read is heard a little differently from the first. The matcher's default threshold serves here too. */
const SAME_READ_RATIO = 80;

/** The opening of a line is enough to know it by, and a slate is a few words long. */
const OPENING_WORDS = 20;
const LONGEST_SLATE_WORDS = 20;

const lettersOf = (words: readonly string[]): number[] =>
  codesOf(
    termsOf(words)
      .map((term) => term.text)
      .join(''),
  );

/** Whether words beyond the script are the line again, once or several times, or a false start on it. */
export function repeatsLine(extraWords: readonly string[], lineText: string, opensTake: boolean): boolean {
  const line = lettersOf(splitWords(lineText).slice(0, OPENING_WORDS));
  if (line.length === 0) return false;
  // A spoken slate ("Line four, take two.") may come before the repeat.
  return extraWords.slice(0, LONGEST_SLATE_WORDS).some((_, first) => {
    const extra = lettersOf(extraWords.slice(first, first + line.length));
    const length = Math.min(extra.length, line.length);
    // A lone word like the line's first is a false start only before the line.
    if (length < line.length && extraWords.length - first < 2 && !(opensTake && first === 0)) return false;
    return length > 0 && ratio(line.slice(0, length), extra.slice(0, length)) >= SAME_READ_RATIO;
  });
}
