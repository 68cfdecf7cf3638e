import anyAscii from 'any-ascii';
import type { Take, TakeKind } from '../take.ts';
import { GENERATED_FOLDER, GENERATED_MARK } from '../voice/generated.ts';

type NamedTake = Pick<Take, 'id' | 'slot' | 'kind' | 'role' | 'recordingId'>;

/** Roblox cuts an instance's name at 100 characters; the rest is room for a suffix. */
const LONGEST_STEM = 80;

const PREFIXES: Record<TakeKind, string> = { bark: 'Bark', cutscene: 'Cutscene', monologue: 'Monologue' };

/** The prefix keeps `3` and `end` valid as names. The stem holds no underscore, so a suffix cannot imitate one. */
function stemOf({ slot, kind, recordingId }: NamedTake): string {
  // A region's slot ends in its start, which must not run into a number in the recording's name.
  const spelt = recordingId === null ? slot : slot.replace(/\d+$/, 'at $&');
  // The folder's name already says that a take is generated.
  const once = spelt.startsWith(`${GENERATED_FOLDER}/`) ? spelt.replace(GENERATED_MARK, '') : spelt;
  const parts = anyAscii(once).match(/[a-z]+|\d+/gi) ?? [];
  const repeatsKind = parts.length > 1 && parts[0]?.toLowerCase().replace(/s$/, '') === kind;
  const body = parts
    .slice(repeatsKind ? 1 : 0)
    .map((part) => (/^\d$/.test(part) ? `0${part}` : part.charAt(0).toUpperCase() + part.slice(1)));
  return (PREFIXES[kind] + body.join('')).slice(0, LONGEST_STEM);
}

function tagOf(slot: string): string {
  let hash = 0;
  for (const character of slot) hash = (hash * 131 + (character.codePointAt(0) ?? 0)) % 1_679_609;
  return hash.toString(36).padStart(4, '0');
}

/**
 * Names each take in use, by take id. Where slots spell the same name (letter case aside, for the file system's sake),
 * the slot that joined the project first keeps it, so that a new file never renames a module that a game requires.
 */
export function moduleNames(takes: readonly NamedTake[]): Map<number, string> {
  const stems = takes.toSorted((a, b) => a.id - b.id).map((take) => ({ take, stem: stemOf(take) }));
  const firstSlots = new Map<string, string>();
  for (const { take, stem } of stems) {
    if (!firstSlots.has(stem.toLowerCase())) firstSlots.set(stem.toLowerCase(), take.slot);
  }

  const names = new Map<number, string>();
  const uses = new Map<string, number>();
  for (const { take, stem } of stems) {
    if (take.role === 'superseded') continue;
    const name = firstSlots.get(stem.toLowerCase()) === take.slot ? stem : `${stem}_${tagOf(take.slot)}`;
    // As when one slot is delivered in two formats.
    const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), use);
    names.set(take.id, use === 1 ? name : `${name}_Take${use}`);
  }
  return names;
}

/** A name for the files about each long recording, by its id: `RecordingDay01` for `day1.wav`. */
export function recordingNames(takes: readonly Take[]): Map<number, string> {
  const recordings = new Map<number, NamedTake>();
  for (const { recordingId: id, file } of takes) {
    if (id === null || recordings.has(id)) continue;
    recordings.set(id, { id, slot: file.replace(/\.\w+$/, ''), kind: 'bark', role: 'chosen', recordingId: null });
  }
  const names = [...moduleNames([...recordings.values()])];
  return new Map(names.map(([id, name]) => [id, name.replace(PREFIXES.bark, 'Recording')]));
}
