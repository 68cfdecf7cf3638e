import type { Database } from './database.ts';

export type AnswerKey = { name: string; basis: string };

export function loadAnswer(database: Database, key: AnswerKey): string | undefined {
  return database
    .prepare<AnswerKey, string>('SELECT json FROM answer WHERE name = @name AND basis = @basis')
    .pluck()
    .get(key);
}

export function saveAnswer(database: Database, { name, basis }: AnswerKey, json: string): void {
  database.prepare('INSERT OR REPLACE INTO answer VALUES (?, ?, ?)').run(name, basis, json);
}
