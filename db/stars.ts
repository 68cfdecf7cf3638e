import type { Span } from '../core/transcript.ts';
import { type Database, inTransaction } from './database.ts';

/** The hash is null while the file is being written. */
export type StarredFile = { file: string; sourceHash: string | null };

/** Stars a read, or takes its star away. */
export function saveStar(database: Database, { file, sourceHash }: StarredFile, read: Span, starred: boolean): void {
  const { startMs, endMs } = read;
  inTransaction(database, () => {
    // A read grows when the rest of its line is heard, so any star that it overlaps is its own.
    database.prepare('DELETE FROM star WHERE recording = ? AND start_ms < ? AND end_ms > ?').run(file, endMs, startMs);
    if (starred) database.prepare('INSERT INTO star VALUES (?, ?, ?, ?)').run(file, sourceHash, startMs, endMs);
  });
}

/** From here on the stars follow the sound, whatever the file is called. */
export function pinStars(database: Database, { file, sourceHash }: StarredFile): void {
  database.prepare('UPDATE star SET source_hash = ? WHERE recording = ?').run(sourceHash, file);
}

/** By source hash. */
export function loadStars(database: Database): Map<string, Span[]> {
  const stars = database.prepare<[], Span & { sourceHash: string }>(
    'SELECT source_hash AS sourceHash, start_ms AS startMs, end_ms AS endMs FROM star WHERE source_hash IS NOT NULL',
  );
  return Map.groupBy(stars.all(), (star) => star.sourceHash);
}
