import type { Problem } from '../core/problem.ts';
import type { FoundFile, KnownTake } from '../core/takes/reconcile-files.ts';
import type { Database } from './database.ts';

export type TakeRow = { id: number; file: string; sourceHash: string; stamp: string; problem: Problem | null };

/** Every whole-file take that the project has had, also those whose file is gone. */
export function loadKnownTakes(database: Database): KnownTake[] {
  return database
    .prepare<[], KnownTake>(
      'SELECT id, file, source_hash AS sourceHash, stamp FROM take WHERE id NOT IN (SELECT take_id FROM region)',
    )
    .all();
}

export function loadPresentTakes(database: Database): TakeRow[] {
  return database
    .prepare<[], Omit<TakeRow, 'problem'> & { problem: string | null }>(
      'SELECT id, file, source_hash AS sourceHash, stamp, problem FROM take WHERE stamp IS NOT NULL',
    )
    .all()
    .map((row) => ({ ...row, problem: row.problem === null ? null : JSON.parse(row.problem) }));
}

/** A null id makes a new take. */
export function saveTakeFiles(database: Database, files: (FoundFile & { id: number | null })[], gone: number[]): void {
  const save = database.prepare(`
    INSERT INTO take (id, file, source_hash, stamp) VALUES (@id, @file, @sourceHash, @stamp)
    ON CONFLICT (id) DO UPDATE SET file = @file, stamp = @stamp, problem = NULL`);
  for (const file of files) save.run(file);
  const markGone = database.prepare('UPDATE take SET stamp = NULL WHERE id = ?');
  for (const id of gone) markGone.run(id);
}

export function saveTakeProblem(database: Database, takeId: number, problem: Problem | null): void {
  database.prepare('UPDATE take SET problem = ? WHERE id = ?').run(problem && JSON.stringify(problem), takeId);
}

/** For files that have been heard elsewhere after all. */
export function clearProblems(database: Database, sourceHashes: readonly string[]): void {
  database
    .prepare('UPDATE take SET problem = NULL WHERE problem NOTNULL AND source_hash IN (SELECT value FROM json_each(?))')
    .run(JSON.stringify(sourceHashes));
}

export function fileOfTake(database: Database, takeId: number): string | undefined {
  return database
    .prepare<[number, number], string>(
      'SELECT file FROM take WHERE id = coalesce((SELECT recording_id FROM region WHERE take_id = ?), ?)',
    )
    .pluck()
    .get(takeId, takeId);
}
