import { reconcileLines } from '../../core/script/reconcile.ts';
import { inTransaction } from '../../db/database.ts';
import { loadEveryLine, saveLines } from '../../db/lines.ts';
import type { Project } from '../project/project.ts';

export type ScriptReport = { file: string; lines: number; scopes: number };

/** A script that cannot be read leaves the lines of the last one in place. */
export async function importScript(project: Project): Promise<ScriptReport> {
  const { readScript } = await import('../script-file.ts');
  const { file, lines } = await readScript(project.folder, project.settings.script);
  const unchanged =
    lines.length === project.lines.length &&
    lines.every((line, index) => {
      const known: Record<string, unknown> = project.lines[index] ?? {};
      return Object.entries(line).every(([field, value]) => known[field] === value);
    });
  if (!unchanged) {
    inTransaction(project.database, () => {
      const keys = reconcileLines(loadEveryLine(project.database), lines);
      saveLines(
        project.database,
        lines.map((line, index) => ({ ...line, key: keys[index] ?? null })),
      );
    });
    project.reload();
  }
  return { file, lines: lines.length, scopes: new Set(lines.map((line) => line.scope)).size };
}
