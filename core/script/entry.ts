import type { ScriptLine } from '../line.ts';
import { type Wording, wordingOf } from '../matching/wording.ts';

/** A line of either version of a script, while the two are being reconciled. */
export type Entry = {
  /** Null in the new version. */
  key: number | null;
  scope: string;
  /** Null where the section was renumbered. */
  label: string | null;
  speaker: string | null;
  language: string | null;
  wording: Wording;
  /** Equal for lines that are said alike. A wordless line is known by its direction. */
  said: string;
  above?: Entry;
  below?: Entry;
  partner?: Entry;
};

export type Pair = { old: Entry; fresh: Entry };

export function entriesOf(lines: readonly ScriptLine[], keys: readonly number[]): Entry[] {
  const entries = lines.map(({ id, label, scope, speaker, direction, language, text }, index): Entry => {
    const wording = wordingOf(text);
    const said = `${language}\n${wording.plain || `(${direction?.toLowerCase()})`}`;
    return {
      key: keys[index] ?? null,
      scope,
      label: label ?? id,
      speaker: speaker?.toLowerCase() ?? null,
      language,
      wording,
      said,
    };
  });
  entries.forEach((entry, index) => {
    entry.above = entries[index - 1];
    entry.below = entries[index + 1];
  });
  return entries;
}

export const unpaired = (entries: readonly Entry[]): Entry[] => entries.filter((entry) => !entry.partner);

export function link(pairs: readonly Pair[]): void {
  for (const { old, fresh } of pairs) {
    old.partner = fresh;
    fresh.partner = old;
  }
}
