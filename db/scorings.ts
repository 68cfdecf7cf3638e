import type { Candidate } from '../core/match.ts';
import type { Database } from './database.ts';

/** A take's candidates, with what they were computed from. */
export type Scoring = { text: string; linesDigest: string; candidates: Candidate[] };

export function scoringReader(database: Database): (takeId: number) => Scoring | undefined {
  const select = database
    .prepare<[number], [string, string, string]>('SELECT text, lines_digest, candidates FROM scoring WHERE take_id = ?')
    .raw();
  return (takeId) => {
    const row = select.get(takeId);
    return row && { text: row[0], linesDigest: row[1], candidates: JSON.parse(row[2]) };
  };
}

export function saveScorings(database: Database, scorings: ReadonlyMap<number, Scoring>): void {
  const save = database.prepare('INSERT OR REPLACE INTO scoring VALUES (?, ?, ?, ?)');
  for (const [takeId, { text, linesDigest, candidates }] of scorings) {
    save.run(takeId, text, linesDigest, JSON.stringify(candidates));
  }
}
