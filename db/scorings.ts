import type { Candidate } from '../core/match.ts';
import type { Database } from './database.ts';

/** A take's candidates, with what they were computed from. */
export type Scoring = { text: string; linesDigest: string; candidates: Candidate[] };

export function loadScorings(database: Database): Map<number, Scoring> {
  const rows = database
    .prepare<[], [number, string, string, string]>('SELECT take_id, text, lines_digest, candidates FROM scoring')
    .raw()
    .all();
  return new Map(
    rows.map(([id, text, linesDigest, json]) => [id, { text, linesDigest, candidates: JSON.parse(json) }]),
  );
}

export function saveScorings(database: Database, scorings: ReadonlyMap<number, Scoring>): void {
  const save = database.prepare('INSERT OR REPLACE INTO scoring VALUES (?, ?, ?, ?)');
  for (const [takeId, { text, linesDigest, candidates }] of scorings) {
    save.run(takeId, text, linesDigest, JSON.stringify(candidates));
  }
}
