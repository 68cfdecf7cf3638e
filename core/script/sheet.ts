/** Splits delimited text into cells: CSV with any usual separator, and TSV. */
import Papa from 'papaparse';
import { StudioError } from '../problem.ts';
import { type Columns, columnsOf, countOf, MOST_ROWS_ABOVE_HEADER } from './columns.ts';
import type { ChosenColumns } from './mapping.ts';

const SEPARATORS = [',', '\t', ';', '|'];

export type SheetHeader = { row: number; separator: string; cells: string[]; columns: Columns };

/** Tried for each separator, since guessing one from the rows fails on dialogue, which is full of commas. */
export function findHeader(rows: readonly string[], chosen: ChosenColumns): SheetHeader | null {
  let best: SheetHeader | null = null;
  for (const [row, written] of rows.slice(0, MOST_ROWS_ABOVE_HEADER).entries()) {
    for (const separator of SEPARATORS) {
      const cells = Papa.parse<string[]>(written, { delimiter: separator }).data[0] ?? [];
      const columns = columnsOf(cells, chosen);
      if (countOf(columns) > countOf(best?.columns ?? {})) best = { row, separator, cells, columns };
    }
    // A lone "Script" or "Dialogue" may be a title, so only a fuller header ends the search.
    if (best && countOf(best.columns) > 1) break;
  }
  return best;
}

const malformed = (file: string, row: number, fault: string, fix: string): StudioError =>
  new StudioError({ code: 'script-malformed', message: `Row ${row} of ${file} ${fault}.`, fix });

/** With no separator given, the library guesses it. */
function split(text: string, separator: string | undefined, file: string, firstRow: number): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    skipEmptyLines: separator === undefined,
  });
  const stray = errors.find((error) => error.type === 'Quotes');
  if (!stray) return data;
  const fix =
    'Put the whole cell in quotation marks and double any inside it, or save the file again from a spreadsheet.';
  throw malformed(file, firstRow + (stray.row ?? 0), 'has a quotation mark that does not close its cell', fix);
}

/** The rows from the header on. */
export function readSheet(rows: readonly string[], header: SheetHeader | null, file: string): string[][] {
  if (header === null) {
    const declared = /^sep=(.)$/i.exec(rows[0] ?? '')?.[1];
    return split(rows.slice(declared ? 1 : 0).join('\n'), /\.tsv$/i.test(file) ? '\t' : declared, file, 1);
  }
  const { separator, cells, columns } = header;
  // Typed by hand, a quoted cell often follows a space, which would make its quotes part of the text.
  const isPadded = separator !== '\t' && cells.slice(1).some((cell) => cell.startsWith(' '));
  const padding = new RegExp(`([${separator}]) +(?=")`, 'g');
  const body = rows.slice(header.row).join('\n');
  return split(isPadded ? body.replace(padding, '$1') : body, separator, file, header.row + 1).map((row, index) => {
    const width = row.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (width <= cells.length || countOf(columnsOf(row, {})) > 1) return row;
    // When the text comes last, the extra cells can only be its own unquoted commas.
    if (columns.text === cells.length - 1 && separator !== '\t') {
      return [...row.slice(0, columns.text), row.slice(columns.text, width).join(separator)];
    }
    const fix = 'Put quotation marks round any cell that holds the separator, or give the extra column a header.';
    throw malformed(file, header.row + index + 1, `has ${width} cells, but the header has ${cells.length}`, fix);
  });
}
