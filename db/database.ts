import Sqlite from 'better-sqlite3';
import { type Problem, StudioError } from '../core/problem.ts';
import { backUp } from './backup.ts';
import { addProject } from './migrations/001-project.ts';
import { addUploads } from './migrations/002-uploads.ts';
import { addRegions } from './migrations/003-regions.ts';
import { addScriptChanges } from './migrations/004-script-changes.ts';
import { addBooth } from './migrations/005-booth.ts';
import { addVoice } from './migrations/006-voice.ts';
import { addAnswers } from './migrations/007-answers.ts';

export type Database = Sqlite.Database;

/** Append only: a database's `user_version` is the number of these that it has had. */
export const MIGRATIONS = [addProject, addUploads, addRegions, addScriptChanges, addBooth, addVoice, addAnswers];

/** How long a write waits for another process's. Writes take milliseconds, so this only ends a real hang. */
const BUSY_TIMEOUT_MS = 15_000;

export function openDatabase(path: string): Database {
  const database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    // Asked before anything is written, even the journal mode, so that a newer database stays untouched.
    if (versionOf(database) > MIGRATIONS.length) {
      throw new StudioError({
        code: 'database-newer',
        message: `${path} was saved by a newer Wordclock.`,
        fix: 'Update Wordclock. The project has not been changed.',
      });
    }
    database.pragma('trusted_schema = OFF');
    database.pragma('journal_mode = WAL');
    // With NORMAL, a power cut can take back a commit that the screen has already shown as saved.
    database.pragma('synchronous = FULL');
    if (versionOf(database) < MIGRATIONS.length) inTransaction(database, () => migrate(database));
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Takes the write lock first: a transaction that reads and then writes fails at once if another process wrote. */
export function inTransaction<T>(database: Database, work: () => T): T {
  return database.transaction(work).immediate();
}

/** For what only saves work later: on a full disk it is done without, and whatever asked for it goes on. */
export function saveToCache(database: Database, work: () => void): void {
  try {
    inTransaction(database, work);
  } catch (error) {
    if (!databaseProblem(error)) throw error;
  }
}

/** Changes whenever another connection commits. */
export function foreignWriteCount(database: Database): number {
  return Number(database.pragma('data_version', { simple: true }));
}

const REMEDIES: Record<string, string> = {
  SQLITE_FULL: 'Free some disk space, then try again.',
  SQLITE_IOERR: 'Check that the disk is connected and has free space, then try again.',
  SQLITE_READONLY: 'Make the project folder writable, or copy it to a place that is.',
  SQLITE_CANTOPEN: 'Make the project folder writable, or copy it to a place that is.',
  SQLITE_BUSY: 'Close the other program that is using the project, then try again.',
  SQLITE_NOTADB: 'Restore it from a backup, or move it away to start the project afresh.',
  SQLITE_CORRUPT: 'Restore it from a backup, or move it away to start the project afresh.',
};

/** The problem behind a SQLite error that lies with the machine. Null for any other error, which is a bug. */
export function databaseProblem(error: unknown): Problem | null {
  if (!(error instanceof Sqlite.SqliteError)) return null;
  const fix = REMEDIES[error.code.split('_', 2).join('_')];
  if (fix === undefined) return null;
  return { code: 'database-unusable', message: `.wordclock/project.db cannot be used: ${error.message}.`, fix };
}

export function versionOf(database: Database): number {
  return Number(database.pragma('user_version', { simple: true }));
}

function migrate(database: Database): void {
  // Read again under the lock: another process may have just migrated.
  const version = versionOf(database);
  if (version > 0 && version < MIGRATIONS.length) backUp(database.name, `${database.name}.v${version}.backup`);
  for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
  database.pragma(`user_version = ${MIGRATIONS.length}`);
}
