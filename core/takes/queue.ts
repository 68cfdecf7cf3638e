import type { FlagReason } from '../flag.ts';
import type { Line } from '../line.ts';
import { severityOf } from '../review/severity.ts';
import type { LineState } from './coverage.ts';
import type { TakeSummary } from './summary.ts';

export const LISTS = ['queue', 'auto', 'heard', 'pickup', 'all'] as const;
export type ListName = (typeof LISTS)[number];

/** Why something is in the queue. */
export type Reason = FlagReason | 'no-take' | 'unreadable';

export type Item =
  | { key: `take:${number}`; take: TakeSummary; line: Line | null; severity: number }
  | { key: `line:${number}`; take: null; line: Line; state: LineState; severity: number };

export type ListFilter = { list: ListName; reason: Reason | null; search: string };

/** A line with no take is settled last: resolving the doubtful takes often finds it one. */
const MISSING_LINE_SEVERITY = severityOf('improvised');

export function takeItem(take: TakeSummary, lineByKey: ReadonlyMap<number, Line>): Item {
  const line = take.lineKey === null ? null : (lineByKey.get(take.lineKey) ?? null);
  return { key: `take:${take.id}`, take, line, severity: take.severity };
}

export function lineItem(line: Line, state: LineState): Item {
  return { key: `line:${line.key}`, take: null, line, state, severity: MISSING_LINE_SEVERITY };
}

/** The one list besides `all` that an item belongs to, if any. */
export function listOf(item: Item): ListName | null {
  if (!item.take) return item.state === 'missing' ? 'queue' : item.state === 'pickup' ? 'pickup' : null;
  const { review, role, match, problem } = item.take;
  if (review === 'doubtful' || (problem && review === 'untranscribed')) return 'queue';
  // A pickup has been answered once another take is in use for its line.
  const isAnswered = review === 'pickup' && role === 'alternate' && match !== 'review';
  return review === 'untranscribed' || role === 'superseded' || isAnswered ? null : review;
}

export function reasonsOf(item: Item): Reason[] {
  if (!item.take) return item.state === 'missing' ? ['no-take'] : [];
  return item.take.problem ? ['unreadable'] : item.take.reasons;
}

/**
 * The items to show, worst first in the queue and in file order elsewhere. `pinned` is the item being worked on: it
 * stays, at the rank that it had, although an edit has cleared its flags.
 */
export function filterItems(
  items: readonly Item[],
  filter: ListFilter,
  pinned: Pick<Item, 'key' | 'severity'> | null,
): Item[] {
  const search = filter.search.trim().toLowerCase();
  const mentions = ({ take, line }: Item): boolean =>
    [take?.file, take?.text, line?.text, line?.id].some((text) => text?.toLowerCase().includes(search));
  const shown = items.filter(
    (item) =>
      item.key === pinned?.key ||
      ((filter.list === 'all' || listOf(item) === filter.list) &&
        (filter.reason === null || reasonsOf(item).includes(filter.reason)) &&
        (search === '' || mentions(item))),
  );
  if (filter.list !== 'queue') return shown;
  const rankOf = (item: Item): number => (item.key === pinned?.key ? pinned.severity : item.severity);
  return shown.sort((a, b) => rankOf(b) - rankOf(a));
}
