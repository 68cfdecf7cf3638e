import type { Problem } from '../core/problem.ts';
import type { StoredRegion } from '../core/regions/region.ts';
import type { Database } from './database.ts';

export type RegionRow = { id: number; problem: Problem | null; region: StoredRegion };

type Row = Omit<StoredRegion, 'aside' | 'byHand'> & {
  id: number;
  problem: string | null;
  aside: number;
  byHand: number;
};

/** In order of time. */
export function loadRegions(database: Database): RegionRow[] {
  return database
    .prepare<[], Row>(`
      SELECT id, problem, recording_id AS recordingId, start_ms AS startMs, end_ms AS endMs, label, aside, by_hand AS byHand
      FROM region JOIN take ON id = take_id ORDER BY start_ms, id`)
    .all()
    .map(({ id, problem, ...row }) => ({
      id,
      problem: JSON.parse(problem ?? 'null'),
      region: { ...row, aside: row.aside === 1, byHand: row.byHand === 1 },
    }));
}

/** Gives the new take's id. */
export function addRegion(database: Database, region: StoredRegion): number {
  const id = Number(database.prepare(`INSERT INTO take (file, source_hash) VALUES ('', '')`).run().lastInsertRowid);
  const { recordingId, startMs, endMs, label, aside, byHand } = region;
  database
    .prepare('INSERT INTO region VALUES (?, ?, ?, ?, ?, ?, ?)')
    .run(id, recordingId, startMs, endMs, label, Number(aside), Number(byHand));
  return id;
}

export function loadSearched(database: Database): Set<number> {
  return new Set(database.prepare<[], number>('SELECT take_id FROM searched').pluck().all());
}

/** False if another process got there first. */
export function markSearched(database: Database, takeId: number): boolean {
  return database.prepare('INSERT OR IGNORE INTO searched VALUES (?)').run(takeId).changes > 0;
}

export type Peaks = { peaks: Float32Array; durationMs: number };

export function loadPeaks(database: Database, sourceHash: string): Peaks | undefined {
  const row = database
    .prepare<[string], { durationMs: number; levels: Uint8Array }>(
      'SELECT duration_ms AS durationMs, levels FROM peaks WHERE source_hash = ?',
    )
    .get(sourceHash);
  return row && { durationMs: row.durationMs, peaks: new Float32Array(new Uint8Array(row.levels).buffer) };
}

export function savePeaks(database: Database, sourceHash: string, { peaks, durationMs }: Peaks): void {
  const bytes = new Uint8Array(peaks.buffer, peaks.byteOffset, peaks.byteLength);
  database.prepare('INSERT OR IGNORE INTO peaks VALUES (?, ?, ?)').run(sourceHash, durationMs, bytes);
}
