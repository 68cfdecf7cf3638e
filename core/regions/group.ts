import type { Line } from '../line.ts';
import { scoreTake } from '../matching/score.ts';
import { wordingOf } from '../matching/wording.ts';
import { commonLength } from '../text/fuzzy.ts';
import type { Span } from '../transcript.ts';
import { isChatter, slateReader } from './asides.ts';
import type { Region } from './region.ts';

/** A stretch between pauses, with what was heard in it alone. */
export type Piece = Span & { text: string };

/** `line` is what it reads as a whole, if anything. */
export type Grouped = Region & { text: string; line: Line | null };

/**
 * Unrelated sentences share about 40% of their letters in order. At this cost for each letter left over on either
 * side they are worth less than nothing, and so is joining two reads of one line.
 */
const LEFTOVER_COST = 0.6;
/** No actor holds a longer pause inside one line. */
const LONGEST_INNER_PAUSE_MS = 3000;
/** In letters. Each join has to earn this, more for a longer pause, so that a stray "Oh" is not drawn into a line. */
const JOIN_COST = { fixed: 0.5, perSecond: 1 };
/** An actor who adds to a line seldom doubles it. */
const LONGEST_SHARE_OF_LINE = 2;
/** The score at which a piece is a read, although it sounds like a slate or chatter. */
const SURELY_A_LINE = 95;
/** The share of a piece's letters that must open the next read for it to be a false start. */
const FALSE_START_SHARE = 0.85;
/** A sound with no words that is longer than this could be speech that the model missed, so a person hears it. */
const LONGEST_NOISE_MS = 1500;

type Reading = { line: Line | null; worth: number };

/** Groups pieces into reads: the runs of neighbours that together explain the most of the script's letters. */
export function groupPieces(pieces: readonly Piece[], lines: readonly Line[]): Grouped[] {
  const read = reader(lines);
  const readSlate = slateReader(lines.flatMap((line) => line.label ?? []));
  const isSurelyLine = ({ text }: Piece): boolean => (scoreTake(text, lines)[0]?.score ?? 0) >= SURELY_A_LINE;
  const longestLine = lines.reduce((longest, line) => Math.max(longest, line.text.length), 0);

  // The best grouping of the first n pieces, as its worth and its last run.
  const best = [{ worth: 0, from: 0, text: '', line: null as Line | null }];
  for (const [last, piece] of pieces.entries()) {
    const alone = read(piece.text);
    let winner = {
      worth: (best[last]?.worth ?? 0) + Math.max(0, alone.worth),
      from: last,
      text: piece.text,
      line: alone.line,
    };
    let { text, startMs } = piece;
    let joinCost = 0;
    for (let first = last - 1; piece.text !== '' && text.length < longestLine * LONGEST_SHARE_OF_LINE; first--) {
      const earlier = pieces[first];
      if (!earlier || startMs - earlier.endMs > LONGEST_INNER_PAUSE_MS) break;
      joinCost += JOIN_COST.fixed + (JOIN_COST.perSecond * (startMs - earlier.endMs)) / 1000;
      startMs = earlier.startMs;
      if (earlier.text === '') continue;
      text = `${earlier.text} ${text}`;
      const joined = read(text);
      const worth = (best[first]?.worth ?? 0) + joined.worth - joinCost;
      if (joined.line && worth > winner.worth) winner = { worth, from: first, text, line: joined.line };
    }
    best.push(winner);
  }

  const groups: Grouped[] = [];
  for (let end = pieces.length, run = best[end]; end > 0 && run; end = run.from, run = best[end]) {
    const span = { startMs: pieces[run.from]?.startMs ?? 0, endMs: pieces[end - 1]?.endMs ?? 0 };
    groups.push({ ...span, text: run.text, line: run.line, label: null, aside: false });
  }
  groups.reverse();

  const hasWordlessLine = lines.some((line) => line.text === '');
  let slated: { label: string | null; line?: Line | null } = { label: null };
  return groups.map((group, index) => {
    if (group.text === '')
      return { ...group, aside: !hasWordlessLine && group.endMs - group.startMs <= LONGEST_NOISE_MS };
    const slate = readSlate(group.text);
    if ((slate || isChatter(group.text) || opens(group, groups[index + 1])) && !isSurelyLine(group)) {
      // "Take two" goes on with the same line.
      if (slate?.label) slated = slate;
      return { ...group, line: null, aside: true };
    }
    // A slate stands for the read after it, and for the repeats of that read.
    slated =
      slated.line === undefined || slated.line === group.line ? { ...slated, line: group.line } : { label: null };
    return { ...group, label: slated.label };
  });
}

function reader(lines: readonly Line[]): (text: string) => Reading {
  const byKey = new Map(lines.map((line) => [line.key, line]));
  return (text) => {
    const heard = wordingOf(text).letters;
    let best: Reading = { line: null, worth: 0 };
    for (const line of scoreTake(text, lines).flatMap(({ lineKey }) => byKey.get(lineKey) ?? [])) {
      const scripted = wordingOf(line.text).letters;
      const common = commonLength(heard, scripted);
      const worth = common - LEFTOVER_COST * (heard.length + scripted.length - 2 * common);
      if (worth > best.worth) best = { line, worth };
    }
    return best;
  };
}

/** Whether a group is a false start: the opening of the read that follows it, broken off. */
function opens(group: Grouped, next: Grouped | undefined): boolean {
  if (!next?.line || (group.line && group.line !== next.line)) return false;
  const [start, whole] = [wordingOf(group.text).letters, wordingOf(next.text).letters];
  if (start.length > FALSE_START_SHARE * whole.length) return false;
  return commonLength(start, whole.slice(0, start.length + 2)) >= FALSE_START_SHARE * start.length;
}

/** Whether a short file is more than one take: several reads, or a read with a slate or a false start. */
export function holdsSeveralTakes(groups: readonly Grouped[]): boolean {
  const reads = groups.filter((group) => group.line && !group.aside).length;
  return (
    reads > 1 || (reads === 1 && groups.some((group) => group.aside && group.text !== '' && !isChatter(group.text)))
  );
}
