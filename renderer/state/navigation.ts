import type { Flag } from '../../core/flag.ts';
import type { Take } from '../../core/take.ts';
import { type Item, type ListFilter, listOf } from '../../core/takes/queue.ts';
import { clampRange, isWholeTake, rangeOfFlag } from '../../core/takes/word-range.ts';
import type { Span } from '../../core/transcript.ts';
import { clips } from '../audio/clips.ts';
import { loadClip, play, usePlayer } from '../audio/player.ts';
import { call } from '../client.ts';
import { attempt, problemIn } from './messages.ts';
import { applyChange, type Change, openProject, useProjectStore } from './project.ts';
import { RecentCache } from './recent-cache.ts';
import { BLANK_REVIEW, selectedItem, shownTake, updateList, useReview } from './review.ts';
import { useView } from './view.ts';

/** About three words: enough to catch the sense before the doubtful one. */
const LEAD_IN_MS = 1000;
const LEAD_OUT_MS = 600;
/** The longest usual bark. Up to this, a take is played whole, since accepting it vouches for all of it. */
const PLAYED_WHOLE_MS = 7000;
/** A read that is quieter still is a fault, and must not make the others inaudible. */
const MOST_TURNED_DOWN_DB = 24;

const details = new RecentCache((takeId) => call('take', { takeId }));
let refreshing = Promise.resolve();
let selectCount = 0;

export function forgetTakes(): void {
  selectCount++;
  loadClip(null);
  details.clear();
  clips.clear();
  useReview.setState(BLANK_REVIEW);
}

/** Shows an item and, unless told to be quiet, plays what is doubtful in it. */
export async function select(item: Item | undefined, { quiet = false } = {}): Promise<void> {
  const count = ++selectCount;
  const fresh = { audioProblem: null, typing: null, flagIndex: 0 };
  const selected = item ? { key: item.key, severity: item.severity } : null;
  if (!item?.take) {
    loadClip(null);
    updateList({ ...fresh, selected, detail: null });
    return;
  }
  const [detail, clip] = await Promise.all([details.get(item.take.id), clips.get(item.take.id).catch(problemIn)]);
  // A long take that was slow to load must not replace one that was asked for after it.
  if (count !== selectCount) return;
  const { take } = detail;
  const [flag] = take.flags;
  const selection = flag ? rangeOfFlag(take, flag) : clampRange(take, { firstWord: 0, wordCount: 1 });
  const isProblem = 'code' in clip;
  loadClip(isProblem ? null : clip);
  if (!quiet) void play(landingSpan(take, flag));
  useView.setState({ zoom: 1 });
  updateList({ ...fresh, selected, detail, selection, audioProblem: isProblem ? clip : null });
  // Later, so that fetching the neighbours does not hold up the first frame of this one.
  requestIdleCallback(prefetch, { timeout: 100 });
}

function landingSpan(take: Take, flag: Flag | undefined): Partial<Span> {
  const firstSoundMs = Math.min(
    take.words[0]?.startMs ?? take.startMs,
    flag && !isWholeTake(take, flag) ? flag.startMs : Infinity,
  );
  const isShort = take.endMs - firstSoundMs <= PLAYED_WHOLE_MS;
  return !flag || isShort || isWholeTake(take, flag)
    ? { startMs: leadInTo(take, firstSoundMs) }
    : withLeadIn(take, flag);
}

/** Never from before the take: in a long recording, that is another read. */
const leadInTo = (take: Take, sourceMs: number): number => Math.max(take.startMs, sourceMs - LEAD_IN_MS);

const withLeadIn = (take: Take, span: Span): Span => ({
  startMs: leadInTo(take, span.startMs),
  endMs: Math.min(take.endMs, span.endMs + LEAD_OUT_MS),
});

function prefetch(): void {
  for (const takeId of [neighbour(1), neighbour(2), neighbour(-1)].flatMap((item) => item?.take?.id ?? [])) {
    void details.get(takeId);
    void clips.get(takeId);
  }
  // Last, so that it is never the one to be dropped.
  const { clip } = usePlayer.getState();
  if (clip) void clips.get(clip.takeId);
}

/** With nothing selected, the first item is both the next and the previous. */
export function neighbour(step: number): Item | undefined {
  const { items, selected } = useReview.getState();
  return selected ? items[items.findIndex((item) => item.key === selected.key) + step] : items[0];
}

export async function stepItem(step: 1 | -1): Promise<void> {
  const item = neighbour(step);
  if (item) await select(item);
}

export const itemByKey = (key: Item['key']): Item | undefined => openProject().items.find((item) => item.key === key);

/** Goes to an item from outside the list, changing to a list that it belongs in. */
export async function goTo(key: Item['key'], options?: { quiet: boolean }): Promise<void> {
  const item = itemByKey(key);
  if (!item) return;
  useView.setState({ view: 'review' });
  if (!useReview.getState().items.some((shown) => shown.key === key)) {
    useReview.setState({ filter: { ...BLANK_REVIEW.filter, list: listOf(item) ?? 'all' } });
  }
  await select(item, options);
}

export async function setFilter(change: Partial<ListFilter>): Promise<void> {
  updateList({ filter: { ...useReview.getState().filter, ...change }, selected: null });
  await select(useReview.getState().items[0], { quiet: true });
}

export function showFlag(flagIndex: number): void {
  const take = shownTake();
  const flag = take?.flags[flagIndex];
  if (!take || !flag) return;
  useReview.setState({ flagIndex, selection: rangeOfFlag(take, flag) });
  void play(withLeadIn(take, flag));
}

/** Through this take's flags, then on to the next item in the queue. */
export async function stepProblem(step: 1 | -1): Promise<void> {
  const { flagIndex, items, selected, filter } = useReview.getState();
  if (shownTake()?.flags[flagIndex + step]) return showFlag(flagIndex + step);
  const ordered = step === 1 ? items : items.toReversed();
  const at = ordered.findIndex((item) => item.key === selected?.key);
  const next = ordered.slice(at + 1).find((item) => listOf(item) === 'queue');
  if (next) return select(next);
  if (filter.list !== 'queue') await setFilter(BLANK_REVIEW.filter);
}

/** The louder of two reads always sounds the better, so a line's reads are all turned down to the quietest. */
async function matchingGains(items: Item[]): Promise<Map<number, number>> {
  const { detail } = useReview.getState();
  const reads = detail ? [detail.take.id, ...detail.rivals] : [];
  const ids = items.flatMap((item) => item.take?.id ?? []);
  if (!ids.every((id) => reads.includes(id))) return new Map();
  const takes = (await Promise.all(ids.map((id) => details.get(id)))).map(({ take }) => take);
  const quietestDb = Math.min(...takes.map((take) => take.loudnessDb ?? Infinity));
  return new Map(
    takes.map(({ id, loudnessDb }) => [
      id,
      Math.max(-MOST_TURNED_DOWN_DB, Math.min(0, quietestDb - (loudnessDb ?? -Infinity))),
    ]),
  );
}

/** Plays items one after another, until a person does anything else with the sound. */
export async function playInRow(items: Item[]): Promise<void> {
  usePlayer.setState({ loop: false });
  useReview.setState({ inRow: true });
  try {
    const gains = await matchingGains(items);
    for (const item of items.filter(({ take }) => take && !take.problem)) {
      await select(item, { quiet: true });
      const take = useReview.getState().detail?.take;
      if (!take || take.id !== item.take?.id) return;
      usePlayer.setState({ gainDb: gains.get(take.id) ?? 0 });
      if (!(await play({ startMs: leadInTo(take, take.words[0]?.startMs ?? take.startMs) }))) return;
    }
  } finally {
    usePlayer.setState({ gainDb: 0 });
    useReview.setState({ inRow: false });
  }
}

/** Resolves once the take on screen shows every change that has arrived. */
export const upToDate = (): Promise<void> => refreshing;

export function takeInChange(change: Change): void {
  if (!useProjectStore.getState().project) return;
  applyChange(change);
  for (const { id } of change.takes) details.drop(id);
  updateList();
  refreshing = refreshing.then(() => attempt(refreshShown));
}

async function refreshShown(): Promise<void> {
  const { selected, detail, items } = useReview.getState();
  // The first finished take is shown as it arrives, and one whose file has gone gives way.
  if (!selectedItem()) return selected || items[0] ? select(items[0], { quiet: true }) : undefined;
  if (!detail) return;
  const next = await details.get(detail.take.id);
  useReview.setState((now) =>
    now.detail?.take.id === next.take.id ? { detail: next, selection: clampRange(next.take, now.selection) } : {},
  );
}
