import Sqlite from 'better-sqlite3';
import type { ClipFacts } from '../core/upload/limits.ts';
import { type Ledger, type Upload, uploadSchema } from '../core/upload/upload.ts';
import type { Database } from './database.ts';

export type KnownClip = { audio: string; facts: ClipFacts | null };

/** Parsed, since a project's database may come from someone else and its values reach URLs and Luau. */
export function loadUploads(database: Database, ledger: Ledger, onlyId?: string): Upload[] {
  return database
    .prepare(`
      SELECT id, revision, audio, group_id AS "group", file, name, sent_at AS sentAt, state, operation,
        asset_id AS assetId, detail
      FROM upload WHERE ledger = ? AND id = coalesce(?, id)`)
    .all(ledger, onlyId ?? null)
    .map((row) => uploadSchema.parse(row));
}

export function saveUploads(database: Database, ledger: Ledger, uploads: readonly Upload[]): void {
  const save = database.prepare(`
    INSERT OR REPLACE INTO upload VALUES
      (@ledger, @id, @revision, @audio, @group, @file, @name, @sentAt, @state, @operation, @assetId, @detail)`);
  for (const upload of uploads) save.run({ ledger, ...upload });
}

export function deleteRehearsalUploads(database: Database): void {
  database.exec(`DELETE FROM upload WHERE ledger = 'rehearsal'`);
}

export function loadClips(database: Database): Map<string, KnownClip> {
  const rows = database.prepare<[], [string, string, string | null]>('SELECT key, audio, facts FROM clip').raw().all();
  return new Map(rows.map(([key, audio, facts]) => [key, { audio, facts: facts === null ? null : JSON.parse(facts) }]));
}

/** Facts that are already stored are kept. */
export function saveClips(database: Database, clips: Iterable<readonly [string, KnownClip]>): void {
  const save = database.prepare(`
    INSERT INTO clip VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET audio = excluded.audio, facts = coalesce(excluded.facts, facts)`);
  for (const [key, { audio, facts }] of clips) save.run(key, audio, facts && JSON.stringify(facts));
}

/**
 * Holds an exclusive lock on an empty database until the returned function is called; null if another holds it.
 * The system releases it when a process dies, so there is no stale lock to time out and no process id to guess at.
 */
export function tryExclusiveLock(path: string, waitMs: number): (() => void) | null {
  const database = new Sqlite(path, { timeout: waitMs });
  try {
    database.pragma('journal_mode = MEMORY');
    database.exec('BEGIN EXCLUSIVE');
    return () => database.close();
  } catch (error) {
    database.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}
