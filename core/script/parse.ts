import type { ScriptLine } from '../line.ts';
import { StudioError } from '../problem.ts';
import { LONGEST_ROW } from './blocks.ts';
import { type Draft, giveIds } from './draft.ts';
import { noTextColumn, readProse } from './prose.ts';
import { findHeader, readSheet } from './sheet.ts';

/** A large game's whole script is about 50,000 lines. */
const MOST_ROWS = 200_000;

function readDrafts(rows: readonly string[], file: string): Draft[] {
  const header = findHeader(rows);
  if (/\.[ct]sv$/i.test(file)) {
    if (header) return readSheet(rows, header, file);
    if (rows.some((row) => row.trim() !== '')) throw noTextColumn(file);
  }
  // Spreadsheets save tab-separated text as .txt.
  const isSheet = header && header.known > 1 && header.separator !== '|' && /\.txt$/i.test(file);
  return isSheet ? readSheet(rows, header, file) : readProse(rows, file);
}

/** The lines of a script. `file` gives the format by its extension, and is named in errors. */
export function parseScript(text: string, file: string): ScriptLine[] {
  const rows = text.split(/\r*\n|\r/, MOST_ROWS + 1);
  const long = rows.findIndex((row) => row.length > LONGEST_ROW);
  if (long >= 0 || rows.length > MOST_ROWS) {
    throw new StudioError({
      code: 'script-too-large',
      message:
        long >= 0
          ? `Row ${long + 1} of ${file} is over ${LONGEST_ROW} characters long.`
          : `${file} has over ${MOST_ROWS} rows.`,
      fix: 'Check that this file is the script, with one line on each row, or split the project.',
    });
  }
  const lines = giveIds(readDrafts(rows, file));
  if (lines.length > 0) return lines;
  throw new StudioError({
    code: 'script-empty',
    message: `${file} holds no lines.`,
    fix: 'Write one line of dialogue on each row.',
  });
}
