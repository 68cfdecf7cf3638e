/** Tells a table's columns by what they hold, when it has no header or one in words that we do not know. */
import { splitWords } from '../text/terms.ts';
import { type Columns, type Layout, nameOf, withChosen } from './columns.ts';
import type { ChosenColumns } from './mapping.ts';

const SAMPLE_ROWS = 500;
/** Dialogue runs to several words or ends like a sentence; names, ids and sections do neither. */
const SPOKEN_SHARE = 0.5;

const isSpoken = (cell: string): boolean =>
  (/[.!?…。！？)]["”」]?$/.test(cell) && /\p{L}/u.test(cell)) || splitWords(cell).length > 3;
const isId = (cell: string): boolean => /^\S*\d\S*$/.test(cell);
const shareOf = (cells: readonly string[], test: (cell: string) => boolean): number =>
  cells.filter(test).length / (cells.length || 1);

/** The text column stays unset unless exactly one column reads like dialogue. */
export function guessLayout(allRows: readonly string[][], chosen: ChosenColumns): Layout {
  const rows = allRows.slice(0, SAMPLE_ROWS).map((row) => row.map((cell) => cell.trim()));
  const width = Math.max(0, ...rows.map((row) => row.findLastIndex(Boolean) + 1));
  // Titles and section names stand alone on their rows.
  const isFull = (row: string[]): boolean => row.filter(Boolean).length >= Math.min(2, width);
  const [top = [], ...below] = rows.filter(isFull);
  const cellsIn = (column: number, from: string[][]): string[] => from.flatMap((row) => row[column] || []);
  const everyColumn = [...Array(width).keys()];
  const hasHeader =
    width > 1 &&
    below.length > 0 &&
    top.every((cell, column) => !isSpoken(cell) && !isId(cell) && !cellsIn(column, below).includes(cell));
  const body = hasHeader ? below : [top, ...below];
  const where = (test: (cells: string[]) => boolean): number[] =>
    everyColumn.filter((column) => test(cellsIn(column, body)));

  const spoken = where((cells) => cells.length > body.length / 2 && shareOf(cells, isSpoken) > SPOKEN_SHARE);
  const [id] = where((cells) => shareOf(cells, isId) > 0.9 && shareOf(cells, isSpoken) === 0);
  const repeating = where((cells) => new Set(cells).size < cells.length && shareOf(cells, isSpoken) === 0).filter(
    (column) => column !== id,
  );
  // A section's lines stand together, where speakers take turns.
  const isGrouped = (column: number): boolean => {
    const cells = cellsIn(column, body);
    return cells.filter((cell, at) => cell !== cells[at - 1]).length === new Set(cells).size;
  };
  const scope = repeating.find(isGrouped);
  const guessed: Columns = {
    text: spoken.length === 1 ? spoken[0] : undefined,
    id,
    scope,
    speaker: repeating.find((column) => column !== scope),
  };
  const names = everyColumn.map((column) => nameOf(hasHeader ? top[column] : '', column));
  return { firstRow: hasHeader ? rows.indexOf(top) + 1 : 0, names, columns: withChosen(guessed, names, chosen) };
}
