import type { Line, ScriptLine } from '../line.ts';
import { counted } from '../progress-text.ts';

export type ScriptChange = {
  kind: 'added' | 'changed' | 'cut';
  id: string;
  before: string | null;
  after: string | null;
};

/** `keys` are from `reconcileLines`. A line counts as changed when its text is, not when it only moved. */
export function changesOf(
  current: readonly Line[],
  next: readonly ScriptLine[],
  keys: readonly (number | null)[],
): ScriptChange[] {
  const byKey = new Map(current.map((line) => [line.key, line]));
  const kept = new Set(keys);
  return [
    ...next.flatMap(({ id, text }, at): ScriptChange[] => {
      const before = byKey.get(keys[at] ?? Number.NaN)?.text ?? null;
      return before === text ? [] : [{ kind: before === null ? 'added' : 'changed', id, before, after: text }];
    }),
    ...current
      .filter(({ key }) => !kept.has(key))
      .map(({ id, text }): ScriptChange => ({ kind: 'cut', id, before: text, after: null })),
  ];
}

/** Such as "2 lines added, 1 cut". */
export function describeChanges(changes: readonly ScriptChange[]): string {
  const byKind = Map.groupBy(changes, (change) => change.kind);
  return (['added', 'changed', 'cut'] as const)
    .flatMap((kind) => (byKind.has(kind) ? { kind, count: byKind.get(kind)?.length ?? 0 } : []))
    .map(({ kind, count }, at) => `${at === 0 ? counted(count, 'line') : count} ${kind}`)
    .join(', ');
}
