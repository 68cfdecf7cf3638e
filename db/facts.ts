import { type Database, versionOf } from './database.ts';

export type DatabaseFacts = { version: number; integrity: boolean; rows: Record<string, number> };

const COUNTED = ['line', 'take', 'region', 'transcript', 'word', 'edit', 'upload'];

/** Numbers only, so that they can be shown to anyone. */
export function databaseFacts(database: Database): DatabaseFacts {
  const rowsIn = (table: string): number => Number(database.prepare(`SELECT count(*) FROM ${table}`).pluck().get());
  return {
    version: versionOf(database),
    integrity: database.pragma('quick_check', { simple: true }) === 'ok',
    rows: Object.fromEntries(COUNTED.map((table) => [table, rowsIn(table)])),
  };
}
