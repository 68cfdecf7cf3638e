import type { Line, ScriptLine } from '../core/line.ts';
import type { Database } from './database.ts';

const COLUMNS = 'key, id, label, scope, speaker, direction, language, text';

export function loadLines(database: Database): Line[] {
  return database.prepare<[], Line>(`SELECT ${COLUMNS} FROM line WHERE position IS NOT NULL ORDER BY position`).all();
}

/** The script's lines in order, then those that were cut from it. */
export function loadEveryLine(database: Database): Line[] {
  return database.prepare<[], Line>(`SELECT ${COLUMNS} FROM line ORDER BY position NULLS LAST, key`).all();
}

/** Makes these the script's lines. A null key gets a new one. */
export function saveLines(database: Database, lines: (ScriptLine & { key: number | null })[]): void {
  database.exec('UPDATE line SET position = NULL');
  const save = database.prepare(`
    INSERT OR REPLACE INTO line (position, ${COLUMNS})
    VALUES (@position, @key, @id, @label, @scope, @speaker, @direction, @language, @text)`);
  for (const [position, line] of lines.entries()) save.run({ ...line, position });
}
