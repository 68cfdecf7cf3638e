import { utils, write } from '@e965/xlsx';
import Papa from 'papaparse';
import type { Sheet } from './sheets.ts';

/** Excel's limit, which only a transcript of half an hour reaches. */
const LONGEST_CELL = 32_767;
const WIDEST_COLUMN = 70;

/** Every cell is typed as text, so `007` keeps its zeros and `=1+1` is no formula. */
export function toXlsx({ rows }: Sheet): Uint8Array {
  const sheet = utils.aoa_to_sheet(rows.map((row) => row.map((cell) => cell.slice(0, LONGEST_CELL))));
  sheet['!cols'] = rows[0]?.map((_, column) => ({
    wch: Math.min(WIDEST_COLUMN, 2 + rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0)),
  }));
  return new Uint8Array(write(utils.book_new(sheet, 'Lines'), { type: 'array', bookType: 'xlsx', compression: true }));
}

/** With a byte-order mark, without which Excel does not read UTF-8. */
export function toCsv({ rows }: Sheet): Uint8Array {
  // The library's own pattern misses a formula that spans lines.
  return new TextEncoder().encode(`\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
}
