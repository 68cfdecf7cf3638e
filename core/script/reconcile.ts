/** Works out which lines of an edited script are which of the earlier ones, so that decisions can follow them. */
import type { Line, ScriptLine } from '../line.ts';
import { buildShortlist } from '../matching/shortlist.ts';
import { similarity } from '../matching/similarity.ts';
import { type Wording, wordingOf } from '../matching/wording.ts';

/** Unrelated sentences score up to about 50. With its id or place agreeing, a line need only be clear of that. */
const REWORDED_IN_PLACE = 60;
/** With nothing but the words to go on, they must be nearly the same. */
const REWORDED_ELSEWHERE = 85;
/** Between two possible ancestors closer than this, a line is taken for new rather than guessed. */
const REWORDED_MARGIN = 5;
const POINTS_PER_AGREEMENT = 6;

type Entry = { line: ScriptLine; index: number; wording: Wording; said: string; partner?: Entry };

function entriesOf(lines: readonly ScriptLine[]): Entry[] {
  return lines.map((line, index) => {
    const wording = wordingOf(line.text);
    return { line, index, wording, said: `${line.language}\n${wording.plain || `(${line.direction?.toLowerCase()})`}` };
  });
}

const unpaired = (entries: readonly Entry[]): Entry[] => entries.filter((entry) => !entry.partner);

function link(old: Entry, fresh: Entry): void {
  old.partner = fresh;
  fresh.partner = old;
}

/** The commonest new name of each old section, among the lines paired so far. */
function renamesOf(olds: readonly Entry[], freshScopes: ReadonlySet<string>): Map<string, string> {
  const renames = new Map<string, string>();
  const orphans = olds.filter((old) => old.partner && !freshScopes.has(old.line.scope));
  for (const [scope, members] of Map.groupBy(orphans, (old) => old.line.scope)) {
    const homes = [...Map.groupBy(members, (old) => old.partner?.line.scope ?? '')];
    renames.set(scope, homes.sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? scope);
  }
  return renames;
}

/**
 * For each line of `next`, the key of the known line that it is, or null for a new one. `known` holds the lines of the
 * last import in script order, and then the cut ones.
 */
export function reconcileLines(known: readonly Line[], next: readonly ScriptLine[]): (number | null)[] {
  const olds = entriesOf(known);
  const freshes = entriesOf(next);
  const isOld = (entry: Entry): boolean => olds[entry.index] === entry;
  const neighbour = (entry: Entry, step: number): Entry | undefined =>
    (isOld(entry) ? olds : freshes)[entry.index + step];
  let renames = new Map<string, string>();
  const scopeOf = (entry: Entry): string => (isOld(entry) && renames.get(entry.line.scope)) || entry.line.scope;
  const voiced = (entry: Entry): string => `${entry.line.speaker?.toLowerCase()}\n${entry.said}`;
  const placed = (entry: Entry): string => `${scopeOf(entry)}\n${voiced(entry)}`;

  /** Pairs the lines that share a key: only where it is unique, or in order where both sides have enough. */
  const pairBy = (
    keyOf: (entry: Entry) => string,
    accepts = (was: number, is: number) => was === 1 && is === 1,
  ): void => {
    const oldGroups = Map.groupBy(unpaired(olds), keyOf);
    for (const [key, group] of Map.groupBy(unpaired(freshes), keyOf)) {
      const oldGroup = oldGroups.get(key) ?? [];
      if (!accepts(oldGroup.length, group.length)) continue;
      for (const [at, fresh] of group.entries()) if (oldGroup[at]) link(oldGroup[at], fresh);
    }
  };

  pairBy(placed);
  const copies = Map.groupBy([...olds, ...freshes], voiced);
  // A line has moved to another section only if it is the only one of its kind: every section may have a "Halt!".
  pairBy((entry) => (copies.get(voiced(entry))?.length === 2 ? voiced(entry) : `${isOld(entry)}`));
  renames = renamesOf(olds, new Set(next.map((line) => line.scope)));
  pairBy(placed);

  // Labels are believed in the sections where no line known by its words has changed its label.
  const labelOf = ({ line }: Entry): string => line.label ?? line.id;
  const renumbered = new Set(
    freshes.filter((fresh) => fresh.partner && labelOf(fresh.partner) !== labelOf(fresh)).map(scopeOf),
  );
  const keptLabel = (entry: Entry): string => (renumbered.has(scopeOf(entry)) ? `${isOld(entry)}` : labelOf(entry));

  // What is left of the equal lines is told apart by label, then by the lines around, then by order.
  pairBy(
    (entry) => `${placed(entry)}\n${keptLabel(entry)}`,
    (was, is) => was >= is,
  );
  for (const steps of [[-1, 1], [-1], [1]]) {
    pairBy((entry) => [placed(entry), ...steps.map((step) => neighbour(entry, step)?.said)].join('\n'));
  }
  pairBy(placed, (was, is) => was === is);
  // A renamed speaker or section.
  pairBy((entry) => `${scopeOf(entry)}\n${entry.said}\n${labelOf(entry)}`);
  pairBy((entry) => `${voiced(entry)}\n${labelOf(entry)}`);

  for (const [scope, group] of Map.groupBy(unpaired([...olds, ...freshes]), scopeOf)) {
    pairReworded(
      group.filter(isOld),
      group.filter((entry) => !isOld(entry)),
      (old, fresh) => {
        const isInPlace = [-1, 1].some((step) => {
          const beside = neighbour(fresh, step);
          return beside?.partner !== undefined && beside.partner === neighbour(old, step);
        });
        const hasLabel = !renumbered.has(scope) && labelOf(old) === labelOf(fresh);
        return Number(isInPlace) + Number(hasLabel);
      },
    );
  }
  return freshes.map((fresh) => known[fresh.partner?.index ?? -1]?.key ?? null);
}

/** Pairs lines of one section whose words differ, where each is clearly the other's best. */
function pairReworded(olds: Entry[], freshes: Entry[], agreementsOf: (old: Entry, fresh: Entry) => number): void {
  const shortlist = buildShortlist(olds.map((old) => old.wording.letters));
  const offers = freshes.flatMap((fresh) =>
    shortlist(fresh.wording.letters).flatMap((index) => {
      const old = olds[index];
      if (!old || old.line.language !== fresh.line.language) return [];
      const agreements = agreementsOf(old, fresh);
      const isRecast =
        old.line.speaker && fresh.line.speaker && old.line.speaker.toLowerCase() !== fresh.line.speaker.toLowerCase();
      const score = similarity(fresh.wording, old.wording);
      const needed = agreements > 0 && !isRecast ? REWORDED_IN_PLACE : REWORDED_ELSEWHERE;
      if (score < needed || (agreements === 0 && (isRecast || fresh.wording.plain === ''))) return [];
      return { old, fresh, score: score + POINTS_PER_AGREEMENT * agreements };
    }),
  );
  offers.sort((a, b) => b.score - a.score);
  const rankings = [Map.groupBy(offers, (offer) => offer.old), Map.groupBy(offers, (offer) => offer.fresh)];
  for (const offer of offers) {
    const isClear = [rankings[0]?.get(offer.old), rankings[1]?.get(offer.fresh)].every(
      (ranked) => ranked?.[0] === offer && offer.score - (ranked[1]?.score ?? 0) >= REWORDED_MARGIN,
    );
    if (isClear) link(offer.old, offer.fresh);
  }
}
