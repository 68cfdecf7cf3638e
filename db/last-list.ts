import type { TakeSummary } from '../core/takes/summary.ts';
import type { Database } from './database.ts';

export function loadLastList(database: Database): TakeSummary[] | null {
  const json = database.prepare<[], string>('SELECT takes FROM last_list').pluck().get();
  return json === undefined ? null : JSON.parse(json);
}

export function saveLastList(database: Database, takes: TakeSummary[] | null): void {
  if (takes) database.prepare('INSERT OR REPLACE INTO last_list VALUES (1, ?)').run(JSON.stringify(takes));
  else database.exec('DELETE FROM last_list');
}
