import { type CellObject, read, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { zipSync } from 'fflate';
import type { Block } from '../blocks.ts';
import { checkRows, MOST_COLUMNS, MOST_ROWS, tooLarge } from '../limits.ts';
import { damaged, unpack } from './unpack.ts';

/** As shown, so that an id formatted `007` is not 7. Walks the cells that exist: a tab's stated size can be a million rows. */
function rowsOf(sheet: WorkSheet, where: string): string[][] {
  const cells: (CellObject | undefined)[][] = sheet['!data'] ?? [];
  const rows = new Map<number, string[]>();
  cells.forEach((row, at) => {
    const width = row.findLastIndex((cell) => cell?.v !== undefined && cell.v !== '') + 1;
    if (width > MOST_COLUMNS) throw tooLarge(`Row ${at + 1} of ${where} has over ${MOST_COLUMNS} columns.`);
    if (width > 0)
      rows.set(
        at,
        Array.from(row.slice(0, width), (cell) => cell?.w ?? String(cell?.v ?? '')),
      );
  });
  // A speaker or section merged down over several rows belongs to each of them.
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows.get(start.r)?.[start.c];
    for (let at = start.r + 1; text && rows.has(at) && at <= end.r; at++) {
      const row = rows.get(at) ?? [];
      while (row.length < start.c) row.push('');
      row[start.c] = text;
    }
  }
  return [...rows.values()];
}

/** An XLSX file's visible tabs. */
export function readWorkbook(bytes: Uint8Array, file: string): Block[] {
  // Packed again as it is, so that the library reads only what has passed the size limit.
  const checked = zipSync(unpack(bytes, file, /^xl\/workbook/), { level: 0, mtime: '2000-01-01' });
  let book: WorkBook;
  try {
    book = read(checked, { dense: true, cellFormula: false, cellHTML: false });
  } catch (cause) {
    throw damaged(file, cause);
  }
  const tabs = book.SheetNames.flatMap((tab, at) => {
    const sheet = book.Sheets[tab];
    if (book.Workbook?.Sheets?.[at]?.Hidden) return [];
    // The library leaves out a tab that it cannot read, which would pass for all its lines being cut.
    if (!sheet) throw damaged(file);
    const where = `${file} (tab "${tab}")`;
    const rows = rowsOf(sheet, where);
    checkRows(
      rows.map((row) => Math.max(...row.map((cell) => cell.length))),
      where,
    );
    return { kind: 'table' as const, tab, rows };
  });
  if (tabs.reduce((sum, { rows }) => sum + rows.length, 0) > MOST_ROWS)
    throw tooLarge(`${file} has over ${MOST_ROWS} rows.`);
  return tabs;
}
