/** Works out which lines of an edited script are which of the earlier ones, so that decisions can follow them. */
import type { Line, ScriptLine } from '../line.ts';
import { type Entry, entriesOf, link, type Pair, unpaired } from './entry.ts';
import { rewordedPairs } from './reworded.ts';

/** Each round of rewordings gives their neighbours a known place, so a run of edited lines is found from its ends. */
const REWORDING_ROUNDS = 3;

type Counts = (was: number, is: number) => boolean;
const ONE_EACH: Counts = (was, is) => was === 1 && is === 1;

/** Pairs, in order, the unpaired lines that share a key, where their counts allow it. A null key pairs with nothing. */
function pairsBy(entries: readonly Entry[], keyOf: (entry: Entry) => string | null, allows = ONE_EACH): Pair[] {
  return [...Map.groupBy(unpaired(entries), keyOf)].flatMap(([key, group]) => {
    const olds = group.filter((entry) => entry.key !== null);
    const freshes = group.filter((entry) => entry.key === null);
    if (key === null || !allows(olds.length, freshes.length)) return [];
    return freshes.flatMap((fresh, at) => (olds[at] ? { old: olds[at], fresh } : []));
  });
}

/** Tests whether a value, such as a section's name, occurs in only one version of the script. */
function oneSided(entries: readonly Entry[], valueIn: (entry: Entry) => string): (entry: Entry) => boolean {
  const was = new Set(entries.filter((entry) => entry.key !== null).map(valueIn));
  const is = new Set(entries.filter((entry) => entry.key === null).map(valueIn));
  return (entry) => !(entry.key === null ? was : is).has(valueIn(entry));
}

/** Gives the lines of each vanished section the name of the section that most of them went to. */
function followRenamedSections(entries: readonly Entry[]): void {
  const isOneSided = oneSided(entries, (entry) => entry.scope);
  const vanished = entries.filter((entry) => entry.key !== null && isOneSided(entry));
  for (const members of Map.groupBy(vanished, (entry) => entry.scope).values()) {
    const partners = members.flatMap((entry) => entry.partner ?? []);
    const [home] = [...Map.groupBy(partners, (partner) => partner.scope).values()].sort(
      (a, b) => b.length - a.length || Number(b.some(isOneSided)) - Number(a.some(isOneSided)),
    );
    for (const entry of members) entry.scope = home?.[0]?.scope ?? entry.scope;
  }
}

/** Labels are believed only in sections where no line known by its words has changed its label. */
function forgetShiftedLabels(entries: readonly Entry[]): void {
  const shifted = entries.filter(({ partner, label }) => partner && partner.label !== label);
  const renumbered = new Set(shifted.map((entry) => entry.scope));
  for (const entry of entries) if (renumbered.has(entry.scope)) entry.label = null;
}

const voiced = (entry: Entry): string => `${entry.speaker}\n${entry.said}`;
const placed = (entry: Entry): string => `${entry.scope}\n${voiced(entry)}`;
const labelled = (entry: Entry, key: string): string | null => (entry.label === null ? null : `${key}\n${entry.label}`);

/** Equal lines are told apart by the lines beside them, unless the line above and the line below disagree. */
function pairsByNeighbours(entries: readonly Entry[]): Pair[] {
  const pairs = [
    ...pairsBy(entries, (entry) => `${placed(entry)}\n${entry.above?.said}`),
    ...pairsBy(entries, (entry) => `${placed(entry)}\n${entry.below?.said}`),
  ];
  const byOld = Map.groupBy(pairs, (pair) => pair.old);
  const byFresh = Map.groupBy(pairs, (pair) => pair.fresh);
  return pairs.filter(
    ({ old, fresh }) =>
      byOld.get(old)?.every((pair) => pair.fresh === fresh) && byFresh.get(fresh)?.every((pair) => pair.old === old),
  );
}

/**
 * For each line of `next`, the key of the known line that it is, or null for a new one. `known` holds the lines of the
 * last import in script order, and then the cut ones. Where the evidence is divided, a line counts as new.
 */
export function reconcileLines(known: readonly Line[], next: readonly ScriptLine[]): (number | null)[] {
  const keys = known.map((line) => line.key);
  const fields = ['id', 'scope', 'speaker', 'direction', 'language', 'text'] as const;
  const isUnchanged = next.every((line, at) => fields.every((field) => line[field] === known[at]?.[field]));
  if (isUnchanged) return keys.slice(0, next.length);
  const freshes = entriesOf(next, []);
  const entries = [...entriesOf(known, keys), ...freshes];

  link(pairsBy(entries, placed));
  const copies = Map.groupBy(entries, voiced);
  // A line has moved to another section only if it is the only one of its kind: every section may have a "Halt!".
  link(pairsBy(entries, (entry) => (copies.get(voiced(entry))?.length === 2 ? voiced(entry) : null)));
  followRenamedSections(entries);
  link(pairsBy(entries, placed));

  forgetShiftedLabels(entries);
  const hasEnough: Counts = (was, is) => was >= is;
  link(pairsBy(entries, (entry) => labelled(entry, placed(entry)), hasEnough));
  link(pairsByNeighbours(entries));
  link(pairsBy(entries, placed, (was, is) => was === is));

  const hasNewSpeaker = oneSided(entries, (entry) => entry.speaker ?? '');
  const hasNewScope = oneSided(entries, (entry) => entry.scope);
  link(pairsBy(entries, (entry) => (hasNewSpeaker(entry) ? `${entry.scope}\n${entry.said}` : null)));
  link(pairsBy(entries, (entry) => (hasNewScope(entry) ? labelled(entry, voiced(entry)) : null)));

  for (let round = 0; round < REWORDING_ROUNDS; round++) {
    const pairs = [...Map.groupBy(unpaired(entries), (entry) => entry.scope).values()].flatMap(rewordedPairs);
    if (pairs.length === 0) break;
    link(pairs);
  }
  return freshes.map((fresh) => fresh.partner?.key ?? null);
}
