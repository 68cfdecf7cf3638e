import type { Decision } from '../decision.ts';
import type { Line } from '../line.ts';
import type { Take } from '../take.ts';

/** New decisions, by take id. */
export type Changes = Map<number, Decision>;

/** The take that the game plays for a line, unless it is `asker`, a version of it, in doubt, or to be recorded again. */
export function holderOf(takes: readonly Take[], lineKey: number | null, asker: Take): Take | undefined {
  if (lineKey === null) return undefined;
  return takes.find(
    (take) =>
      take.match.lineKey === lineKey &&
      take.role === 'chosen' &&
      take.slot !== asker.slot &&
      take.match.state !== 'review' &&
      take.review !== 'pickup',
  );
}

/** Fixes what the person heard and saw, so that no later transcript, script or setting changes it silently. */
function approval(take: Take): Decision {
  const { pickup: _pickup, kept: _kept, lineKey: _lineKey, ...decision } = take.decision;
  return {
    ...decision,
    // With no lines to choose from, nothing was decided about the line.
    ...(take.match.state === 'none' ? {} : { lineKey: take.match.lineKey }),
    words: take.words,
    ...(take.kind === 'bark' ? {} : { cues: take.cues }),
    approved: { lineText: take.line?.text ?? null },
  };
}

/** A further read of a line becomes its alternate. A retake replaces the version before it. */
export function accept(takes: readonly Take[], take: Take): Changes {
  const givesWay = take.role !== 'chosen' && holderOf(takes, take.match.lineKey, take);
  return new Map([[take.id, givesWay ? { ...approval(take), alternate: true } : approval(take)]]);
}

/**
 * Accepts a take as the one that the game plays, ahead of the other reads of its line and versions of its file.
 * An old version that was never transcribed is only put back in use.
 */
export function choose(takes: readonly Take[], take: Take): Changes {
  const { alternate: _alternate, ...chosen } = take.review === 'untranscribed' ? take.decision : approval(take);
  const changes: Changes = new Map([[take.id, chosen]]);
  for (const other of rivalsOf(takes, take)) {
    // A guess at this line is left for review: making it an alternate would accept the guess unheard.
    const isGuess = other.match.state === 'review' && other.match.doubt !== 'line-taken';
    if (other.slot === take.slot) changes.set(other.id, { ...other.decision, alternate: true });
    else if (!isGuess) changes.set(other.id, { ...other.decision, lineKey: other.match.lineKey, alternate: true });
  }
  return changes;
}

/** The other reads of a take's line, and the other versions of its file. */
export function rivalsOf(takes: readonly Take[], take: Take): Take[] {
  const { lineKey } = take.match;
  return takes.filter(
    (other) => other !== take && (other.slot === take.slot || (lineKey !== null && other.match.lineKey === lineKey)),
  );
}

/** What was accepted or kept against one line says nothing about another. */
function withLine(take: Take, lineKey: number | null | undefined): Decision {
  if (lineKey === take.match.lineKey) return { ...take.decision, lineKey };
  const { approved: _approved, kept: _kept, alternate: _alternate, lineKey: _lineKey, ...decision } = take.decision;
  return lineKey === undefined ? decision : { ...decision, lineKey };
}

/**
 * Gives a take a line, or none. If another take holds that line, this one becomes its alternate, or they swap.
 * A holder that is swapped for nothing, or for a mere suggestion, is matched afresh.
 */
export function setLine(takes: readonly Take[], take: Take, line: Line | null, ifHeld: 'alternate' | 'swap'): Changes {
  const lineKey = line?.key ?? null;
  const holder = holderOf(takes, lineKey, take);
  const { alternate: _alternate, ...decision } = withLine(take, lineKey);
  if (!holder) return new Map([[take.id, decision]]);
  if (ifHeld === 'alternate') return new Map([[take.id, { ...decision, alternate: true }]]);
  const hadOwnLine = take.match.state !== 'review' && take.match.lineKey !== null && take.match.lineKey !== lineKey;
  return new Map([
    [take.id, decision],
    [holder.id, withLine(holder, hadOwnLine ? take.match.lineKey : undefined)],
  ]);
}

export function setPickup(take: Take, note: string | null): Decision {
  const { pickup: _pickup, ...decision } = take.decision;
  return note === null ? decision : { ...decision, pickup: note };
}
