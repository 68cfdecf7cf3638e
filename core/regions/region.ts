import type { Span } from '../transcript.ts';

/** A stretch of a long recording that is a take of its own. */
export type Region = Span & {
  /** The number that was slated before it, or the name that it was imported with. */
  label: string | null;
  /** A slate, a false start, chatter or noise. */
  aside: boolean;
};

/** Never changed: a split, a join or a trim makes new ones and retires the old by a decision, so it can be undone. */
export type StoredRegion = Region & {
  /** The take that is the whole file. */
  recordingId: number;
  /** Made by a person, and so in use only while their edit stands. */
  byHand: boolean;
};

export const shifted = <Timed extends Span>(span: Timed, byMs: number): Timed =>
  byMs === 0 ? span : { ...span, startMs: span.startMs + byMs, endMs: span.endMs + byMs };

/** By its middle, so that a cut gives each word to exactly one side. */
export function liesIn(inner: Span, outer: Span): boolean {
  const middleMs = (inner.startMs + inner.endMs) / 2;
  return middleMs >= outer.startMs && middleMs < outer.endMs;
}

/** What lies in `outer`, cut to its edges. */
export function partsIn<Timed extends Span>(parts: readonly Timed[], outer: Span): Timed[] {
  return parts
    .filter((part) => liesIn(part, outer))
    .map((part) => ({
      ...part,
      startMs: Math.max(part.startMs, outer.startMs),
      endMs: Math.min(part.endMs, outer.endMs),
    }));
}
