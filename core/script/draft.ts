import type { ScriptLine } from '../line.ts';

/** A line as read, before it has an id of its own. */
export type Draft = Omit<ScriptLine, 'id'>;

/** A tab or page pasted twice gives the same labelled line again, which is one line. */
function withoutRepeats(drafts: readonly Draft[]): Draft[] {
  const seen = new Set<string>();
  return drafts.filter((draft, index) => {
    if (draft.label === null) return true;
    const key = JSON.stringify([draft.label, draft.scope, draft.speaker, draft.direction, draft.language, draft.text]);
    const isRepeat = seen.has(key);
    seen.add(key);
    // In Markdown every item may be numbered "1.", and then the number says nothing about which line it is.
    return !isRepeat || (draft.label === '1' && drafts[index - 1]?.label === '1');
  });
}

/** "Boat", "boat" and "Boat." are one section, under the spelling that comes first. */
function withScopesUnified(drafts: readonly Draft[]): Draft[] {
  const spellings = new Map<string, string>();
  return drafts.map((draft) => {
    const key = draft.scope.normalize('NFKC').toLowerCase().replace(/[.:]$/, '');
    if (!spellings.has(key)) spellings.set(key, draft.scope);
    return { ...draft, scope: spellings.get(key) ?? draft.scope };
  });
}

const slugOf = (scope: string): string => (scope.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['line']).join('-');

/** A label that occurs once is the id. Other lines get `scope-label`, or `scope-place` when they have no label. */
export function giveIds(drafts: readonly Draft[]): ScriptLine[] {
  const lines = withoutRepeats(withScopesUnified(drafts));
  const byLabel = Map.groupBy(lines, (line) => line.label);
  const isUnique = (label: string): boolean => byLabel.get(label)?.length === 1;
  const taken = new Set<string>();
  const places = new Map<string, number>();
  const repeats = new Map<string, number>();
  return lines.map((line) => {
    const place = (places.get(line.scope) ?? 0) + 1;
    places.set(line.scope, place);
    if (line.label !== null && isUnique(line.label)) return { id: line.label, ...line };
    const stem = `${slugOf(line.scope)}-${line.label ?? place}`;
    let id = stem;
    while (taken.has(id) || isUnique(id)) {
      repeats.set(stem, (repeats.get(stem) ?? 1) + 1);
      id = `${stem}-${repeats.get(stem)}`;
    }
    taken.add(id);
    return { id, ...line };
  });
}
