import type { Line } from '../line.ts';
import { kindOfFolder, scopeOfFolder } from '../matching/scope.ts';
import type { Settings } from '../settings.ts';
import type { TakeKind } from '../take.ts';

export type Placement = {
  kind: TakeKind;
  scope: string | null;
  /** The lines that its takes are matched against. One array per scope, so identity groups takes. */
  lines: readonly Line[];
};

export const folderOf = (file: string): string => file.slice(0, Math.max(0, file.lastIndexOf('/')));

const NO_LINES: readonly Line[] = [];

/** Gives a folder's kind and scope: what the user tied it to, or else what its name suggests. */
export function placer(lines: readonly Line[], ties: Settings['folders']): (folder: string) => Placement {
  const byScope = Map.groupBy(lines, (line) => line.scope);
  const scopes = [...byScope.keys()];
  const tied = new Map(Object.entries(ties));
  const placed = new Map<string, Placement>();

  /** A tie that was typed by hand may differ from its heading in letter case, as a folder's name may. */
  function sectionNamed(name: string | undefined): string | null {
    if (name === undefined) return null;
    return byScope.has(name) ? name : scopeOfFolder(name, scopes);
  }

  function place(folder: string): Placement {
    const tie = tied.get(folder);
    const kind = tie?.kind ?? kindOfFolder(folder);
    const scope = tie?.scope === null ? null : (sectionNamed(tie?.scope) ?? scopeOfFolder(folder, scopes));
    if (kind === 'cutscene') return { kind, scope, lines: NO_LINES };
    if (scope !== null) return { kind, scope, lines: byScope.get(scope) ?? NO_LINES };
    // Some bark's line can be found inside almost any monologue, so one with no section is left unmatched.
    return { kind, scope, lines: kind === 'bark' ? lines : NO_LINES };
  }

  return (folder) => {
    const placement = placed.get(folder) ?? place(folder);
    placed.set(folder, placement);
    return placement;
  };
}

const copies = new WeakMap<readonly Line[], readonly Line[]>();

/**
 * A generated take never competes with a recording for a line. It is matched only where it is not known which line it
 * was made for, as on another machine, and then in a group of its own.
 */
export function placedApart({ kind }: Placement, madeFor: Line | null, lines: readonly Line[]): Placement {
  if (madeFor) return { kind, scope: madeFor.scope, lines: NO_LINES };
  const copy = copies.get(lines) ?? [...lines];
  copies.set(lines, copy);
  return { kind, scope: null, lines: copy };
}
