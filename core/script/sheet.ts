/** Scripts saved from a spreadsheet: CSV with any usual separator, and TSV. */
import Papa from 'papaparse';
import { StudioError } from '../problem.ts';
import type { Draft } from './draft.ts';
import { type Columns, columnsOf, readRows } from './table.ts';

const SEPARATORS = [',', '\t', ';', '|'];
/** Room for a title, a cast list and notes above the header. */
const MOST_ROWS_ABOVE_HEADER = 50;

export type SheetHeader = { row: number; separator: string; cells: string[]; columns: Columns; known: number };

/** Tried for each separator, since guessing one from the rows fails on dialogue, which is full of commas. */
export function findHeader(rows: readonly string[]): SheetHeader | null {
  let best: SheetHeader | null = null;
  for (const [row, written] of rows.slice(0, MOST_ROWS_ABOVE_HEADER).entries()) {
    for (const separator of SEPARATORS) {
      const cells = Papa.parse<string[]>(written, { delimiter: separator }).data[0] ?? [];
      const columns = columnsOf(cells);
      const known = Object.keys(columns ?? {}).length;
      if (columns && known > (best?.known ?? 0)) best = { row, separator, cells, columns, known };
    }
    // A lone "Script" or "Dialogue" may be a title, so only a fuller header ends the search.
    if (best && best.known > 1) break;
  }
  return best;
}

export function readSheet(rows: readonly string[], header: SheetHeader, file: string): Draft[] {
  const { separator, cells, columns } = header;
  // Typed by hand, a quoted cell often follows a space, which would make its quotes part of the text.
  const isPadded = separator !== '\t' && cells.slice(1).some((cell) => cell.startsWith(' '));
  const padding = new RegExp(`([${separator}]) +(?=")`, 'g');
  const body = rows.slice(header.row + 1).join('\n');
  const { data, errors } = Papa.parse<string[]>(isPadded ? body.replace(padding, '$1') : body, {
    delimiter: separator,
    newline: '\n',
  });
  const refuse = (index: number, fault: string, fix: string): StudioError =>
    new StudioError({ code: 'script-malformed', message: `Row ${header.row + index + 2} of ${file} ${fault}.`, fix });
  if (errors[0]) {
    throw refuse(
      errors[0].row ?? 0,
      'has a quotation mark that does not close its cell',
      'Put the whole cell in quotation marks and double any inside it, or save the file again from a spreadsheet.',
    );
  }
  const table = data.map((row, index) => {
    const width = row.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (width <= cells.length || columnsOf(row)) return row;
    // When the text comes last, the extra cells can only be its own unquoted commas.
    if (columns.text === cells.length - 1 && separator !== '\t') {
      return [...row.slice(0, columns.text), row.slice(columns.text, width).join(separator)];
    }
    const fix = 'Put quotation marks round any cell that holds the separator, or give the extra column a header.';
    throw refuse(index, `has ${width} cells, but the header has ${cells.length}`, fix);
  });
  return readRows(cells, columns, table, '');
}
