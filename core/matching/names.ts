/** Finds the lines that files' names point to, and whether the names of a scope can be believed. */
import type { Line } from '../line.ts';
import { parseTakeName } from './file-name.ts';

/** Names count towards a match unless more than one clear match in five contradicts its name. */
const RELIABLE_SHARE = 0.8;
/** A label that more lines share than this names none of them. */
const MOST_NAMESAKES = 20;
/** `3_take2` is a read of line 3, not of line 2. */
const TAKE_NUMBER = /(?<=.)[ _.(-]+(?:take|tk|t|alt|read|pickup|pu)[ _-]?\d+\)?$|\s\(\d+\)$/i;

/** Words and numbers, without case or leading zeros. */
export const partsOf = (name: string): string[] =>
  name
    .normalize('NFC')
    .toLowerCase()
    .match(/[1-9]\d*|0(?!\d)|\p{L}+/gu) ?? [];

/** For each of the longest runs of a name's parts that are labels, the lines so labelled. */
function labelsIn(file: string, byLabel: ReadonlyMap<string, Line[]>): Line[][] {
  const { slot } = parseTakeName(file.slice(file.lastIndexOf('/') + 1));
  const parts = partsOf(slot.replace(TAKE_NUMBER, ''));
  for (let length = parts.length; length > 0; length--) {
    const runs = parts.slice(length - 1).map((_, first) => byLabel.get(parts.slice(first, first + length).join(' ')));
    const found = runs.filter((named) => named !== undefined).filter((named) => named.length <= MOST_NAMESAKES);
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * `anchor` is the key of a take's line where that is clear. `named` is empty when half the names or more are
 * contradicted, since they then count something else, such as takes.
 */
export function linesByName(
  takes: readonly { file: string; anchor: number | undefined }[],
  lines: readonly Line[],
): { named: Line[][]; areReliable: boolean } {
  const labelled = lines.filter((line) => line.label !== null);
  const byLabel = Map.groupBy(labelled, (line) => partsOf(line.label ?? '').join(' '));
  const found = takes.map(({ file }) => labelsIn(file, byLabel));
  // In `03_mira_093` either number could be the line's. The clear matches show which; with none, both are.
  const tally = (named: Line[][]): { named: Line[][]; votes: number; agreeing: number } => {
    const votes = takes.flatMap(({ anchor }, at) =>
      anchor === undefined || !named[at]?.length ? [] : named[at].some((line) => line.key === anchor),
    );
    return { named, votes: votes.length, agreeing: votes.filter(Boolean).length };
  };
  const first = tally(found.map((labels) => labels[0] ?? []));
  const last = tally(found.map((labels) => labels.at(-1) ?? []));
  const likelier = first.agreeing > last.agreeing ? first : last;
  const best = first.agreeing === last.agreeing ? tally(found.map((labels) => labels.flat())) : likelier;
  if (best.votes > 0 && 2 * best.agreeing <= best.votes) return { named: [], areReliable: false };
  return { named: best.named, areReliable: best.agreeing >= RELIABLE_SHARE * best.votes };
}
