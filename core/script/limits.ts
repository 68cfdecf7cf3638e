import { StudioError } from '../problem.ts';

/** A large game's whole script is about 50,000 lines. */
export const MOST_ROWS = 200_000;
/** Ten minutes of speech. */
export const LONGEST_ROW = 10_000;
/** A sheet with a column for each language and stage of production has about 40. */
export const MOST_COLUMNS = 200;
/** The XML of 50,000 lines in ten columns is about 25 MB. Pictures are not unpacked and do not count. */
export const MOST_UNPACKED_MEGABYTES = 64;

export const tooLarge = (message: string): StudioError =>
  new StudioError({
    code: 'script-too-large',
    message,
    fix: 'Check that this file is the script, or split the project.',
  });

/** `lengths` are those of the rows, in characters. */
export function checkRows(lengths: readonly number[], where: string): void {
  if (lengths.length > MOST_ROWS) throw tooLarge(`${where} has over ${MOST_ROWS} rows.`);
  const long = lengths.findIndex((length) => length > LONGEST_ROW);
  if (long >= 0) throw tooLarge(`Row ${long + 1} of ${where} is over ${LONGEST_ROW} characters long.`);
}
