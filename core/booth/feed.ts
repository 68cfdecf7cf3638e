/** What the Booth shows of one recording, as its events build it up. */
import type { Span } from '../transcript.ts';
import type { BoothEvent } from './events.ts';
import type { Read } from './reads.ts';

/** A null text was skipped. */
export type Translated = { language: string; text: string | null };

export type FeedChunk = Span & {
  id: number;
  state: 'open' | 'waiting' | 'missed' | 'heard';
  /** Until it is heard, its last draft. */
  lines: { text: string; translation?: Translated }[];
  isRepeat: boolean;
  /** The chunks of one read share the object. */
  read: Read | null;
};

/** A read, or a chunk that is not part of one yet. */
export type Entry = Span & { chunks: [FeedChunk, ...FeedChunk[]]; read: Read | null };

/** Oldest first. A chunk that an event leaves alone stays the same object. */
export function followFeed(feed: readonly FeedChunk[], event: BoothEvent): readonly FeedChunk[] {
  if (event.type === 'read') {
    const { read } = event;
    const isReplaced = ({ read: old }: FeedChunk): boolean => !!old && old.endMs > read.startMs;
    return feed.map((chunk) =>
      read.chunks.includes(chunk.id) ? { ...chunk, read } : isReplaced(chunk) ? { ...chunk, read: null } : chunk,
    );
  }
  if (!('chunk' in event)) return feed;
  const at = feed.findLastIndex(({ id }) => id === event.chunk);
  const known = feed[at];
  if (event.type === 'translation') {
    const { line, language, text } = event;
    if (!known || (line === null && known.state === 'heard')) return feed;
    const lines = known.lines.map((own, index) =>
      index === (line ?? 0) ? { ...own, translation: { language, text } } : own,
    );
    return feed.with(at, { ...known, lines });
  }

  const { startMs, endMs } = event;
  const chunk: FeedChunk = {
    id: event.chunk,
    lines: [],
    isRepeat: false,
    read: null,
    ...known,
    startMs,
    endMs,
    state: 'open',
  };
  if (event.type === 'closed') chunk.state = 'waiting';
  else if (event.type === 'missed') Object.assign(chunk, { state: 'missed', lines: [] });
  // The last draft's translation stands until the next replaces it, so that it does not flicker.
  else if (event.type === 'draft') chunk.lines = event.text ? [{ ...chunk.lines[0], text: event.text }] : [];
  else
    Object.assign(chunk, {
      state: 'heard',
      lines: event.lines.map(({ text }) => ({ text })),
      isRepeat: event.isRepeat,
    });
  return known ? feed.with(at, chunk) : [...feed, chunk];
}

/** Newest first, without the sounds that had no words and fit no line. */
export function entriesOf(feed: readonly FeedChunk[]): Entry[] {
  const entries: Entry[] = [];
  for (const chunk of feed) {
    const { read, startMs, endMs } = chunk;
    const last = entries.at(-1);
    if (read && last?.read === read) {
      last.chunks.push(chunk);
      last.endMs = endMs;
    } else if (chunk.state === 'missed' || chunk.lines.length > 0 || typeof read?.lineKey === 'number') {
      entries.push({ startMs, endMs, chunks: [chunk], read });
    }
  }
  return entries.reverse();
}

export type Tick = { verdict: 'exact' | 'differs' | 'unsure'; reads: Span[] };

const WORST_FIRST: readonly Tick['verdict'][] = ['unsure', 'differs', 'exact'];

/** For each line that was read, by key, how its best read went. */
export function ticksOf(entries: readonly Entry[]): Map<number, Tick> {
  const ticks = new Map<number, Tick>();
  for (const { read } of entries) {
    if (!read || read.lineKey === null) continue;
    const { verdict, reads } = ticks.get(read.lineKey) ?? { verdict: read.verdict, reads: [] };
    const isBetter = WORST_FIRST.indexOf(read.verdict) > WORST_FIRST.indexOf(verdict);
    ticks.set(read.lineKey, { verdict: isBetter ? read.verdict : verdict, reads: [...reads, read] });
  }
  return ticks;
}
