import type { Span } from '../core/transcript.ts';
import { type Database, inTransaction } from './database.ts';

/** Stars a read of a recording that is under way, or takes its star away. */
export function saveStar(database: Database, recording: string, { startMs, endMs }: Span, starred: boolean): void {
  inTransaction(database, () => {
    // A read grows when the rest of its line is heard, so any star that it overlaps is its own.
    database
      .prepare('DELETE FROM star WHERE recording = ? AND source_hash IS NULL AND start_ms < ? AND end_ms > ?')
      .run(recording, endMs, startMs);
    if (starred) database.prepare('INSERT INTO star VALUES (?, NULL, ?, ?)').run(recording, startMs, endMs);
  });
}

/** From here on the stars follow the sound, whatever the file is called. */
export function pinStars(database: Database, recording: string, sourceHash: string): void {
  database
    .prepare('UPDATE star SET source_hash = ? WHERE recording = ? AND source_hash IS NULL')
    .run(sourceHash, recording);
}

/** By source hash. */
export function loadStars(database: Database): Map<string, Span[]> {
  const stars = database.prepare<[], Span & { sourceHash: string }>(
    'SELECT source_hash AS sourceHash, start_ms AS startMs, end_ms AS endMs FROM star WHERE source_hash IS NOT NULL',
  );
  return Map.groupBy(stars.all(), (star) => star.sourceHash);
}
