import { munkres } from 'munkres';

/** What pairing one row with one column is worth. Always above zero, which is the worth of staying unpaired. */
export type Offer = { column: number; gain: number };

/**
 * The solver is cubic, so more rows than this that all compete with each other are solved in turn, strongest first.
 * Only hundreds of near-identical lines come to that.
 */
const MOST_ROWS_AT_ONCE = 128;

/** Splits the rows into groups that share no column. */
function competingRows(offers: readonly (readonly Offer[])[]): number[][] {
  const parents = offers.map((_, row) => row);
  const rootOf = (start: number): number => {
    let row = start;
    while (parents[row] !== row) {
      parents[row] = parents[parents[row] ?? 0] ?? 0;
      row = parents[row] ?? 0;
    }
    return row;
  };
  const firstBidder = new Map<number, number>();
  offers.forEach((bids, row) => {
    for (const { column } of bids) {
      const rival = firstBidder.get(column);
      if (rival === undefined) firstBidder.set(column, row);
      else parents[rootOf(row)] = rootOf(rival);
    }
  });
  const bidders = [...offers.keys()].filter((row) => offers[row]?.length);
  return [...Map.groupBy(bidders, rootOf).values()];
}

/** Pairs rows with columns one to one for the greatest total gain, leaving rows unpaired where that gains more. */
export function pairOptimally(offers: readonly (readonly Offer[])[]): Map<number, number> {
  const rowOfColumn = new Map<number, number>();
  const gainsOf = (row: number): number[] => offers[row]?.map((offer) => offer.gain) ?? [];
  for (const group of competingRows(offers)) {
    if (group.length > MOST_ROWS_AT_ONCE) group.sort((a, b) => Math.max(...gainsOf(b)) - Math.max(...gainsOf(a)));
    for (let first = 0; first < group.length; first += MOST_ROWS_AT_ONCE) {
      const rows = group.slice(first, first + MOST_ROWS_AT_ONCE);
      const open = rows.map((row) => offers[row]?.filter(({ column }) => !rowOfColumn.has(column)) ?? []);
      const columns = [...new Set(open.flat().map((offer) => offer.column))];
      // A pair that nobody offered costs nothing and is dropped afterwards: that is the "unpaired" option.
      const costs = open.map((bids) =>
        columns.map((column) => -(bids.find((bid) => bid.column === column)?.gain ?? 0)),
      );
      const pairs: [number, number][] = rows.length === 1 && columns.length === 1 ? [[0, 0]] : munkres(costs);
      for (const [y, x] of pairs) if (costs[y]?.[x]) rowOfColumn.set(columns[x] ?? 0, rows[y] ?? 0);
    }
  }
  return rowOfColumn;
}
