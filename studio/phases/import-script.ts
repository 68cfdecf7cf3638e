import type { ScriptLine } from '../../core/line.ts';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { changesOf, describeChanges, type ScriptChange } from '../../core/script/changes.ts';
import { earlierTextsOf } from '../../core/script/earlier-texts.ts';
import { reconcileLines } from '../../core/script/reconcile.ts';
import { inTransaction } from '../../db/database.ts';
import { loadEveryLine, loadLines, saveLines, saveScriptChanges } from '../../db/lines.ts';
import type { Project } from '../project/project.ts';
import { readScript } from '../script-file.ts';

/** `changes` are against the import before; the first has none. */
export type ScriptReport = { file: string; lines: number; scopes: number; changes: ScriptChange[] };

function replaceLines({ database }: Project, lines: readonly ScriptLine[]): ScriptChange[] {
  const known = loadEveryLine(database);
  const byKey = new Map(known.map((line) => [line.key, line]));
  const keys = reconcileLines(known, lines);
  const changes = known.length === 0 ? [] : changesOf(loadLines(database), lines, keys);
  if (changes.length > 0) saveScriptChanges(database, changes);
  saveLines(
    database,
    lines.map((line, index) => {
      const key = keys[index] ?? null;
      return { ...line, key, earlierTexts: earlierTextsOf(key === null ? undefined : byKey.get(key), line.text) };
    }),
  );
  return changes;
}

/** A script that cannot be read leaves the lines of the last one in place. */
export async function importScript(project: Project): Promise<ScriptReport> {
  const { file, lines } = await readScript(project.folder, project.settings.script, project.settings.scriptMapping);
  const unchanged =
    lines.length === project.lines.length &&
    lines.every((line, index) => {
      const known: Record<string, unknown> = project.lines[index] ?? {};
      return Object.entries(line).every(([field, value]) => known[field] === value);
    });
  const changes = unchanged ? [] : inTransaction(project.database, () => replaceLines(project, lines));
  if (!unchanged) project.reload();
  return { file, lines: lines.length, scopes: new Set(lines.map((line) => line.scope)).size, changes };
}

/** For a window, which imports whenever a file changes. A project that never had a script does without one. */
export async function followScript(project: Project, job: Job): Promise<Problem[]> {
  try {
    const { file, changes } = await importScript(project);
    if (changes.length > 0) job.announce(`${file}: ${describeChanges(changes)}. File > Script lists them.`);
  } catch (error) {
    if (!(error instanceof StudioError && error.problem.code === 'script-missing' && project.lines.length === 0))
      throw error;
  }
  return [];
}
