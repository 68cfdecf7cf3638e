import { z } from 'zod';
import type { Line, ScriptLine } from '../core/line.ts';
import type { ScriptChange } from '../core/script/changes.ts';
import type { Database } from './database.ts';

const COLUMNS = 'key, id, label, scope, speaker, direction, language, text';
const EarlierTexts = z.array(z.string());

function selectLines(database: Database, clauses: string): Line[] {
  return database
    .prepare<[], Line & { earlier: string | null }>(`SELECT ${COLUMNS}, earlier_texts AS earlier FROM line ${clauses}`)
    .all()
    .map(({ earlier, ...line }) =>
      earlier === null ? line : { ...line, earlierTexts: EarlierTexts.parse(JSON.parse(earlier)) },
    );
}

export const loadLines = (database: Database): Line[] =>
  selectLines(database, 'WHERE position IS NOT NULL ORDER BY position');

/** The script's lines in order, then those that were cut from it. */
export const loadEveryLine = (database: Database): Line[] => selectLines(database, 'ORDER BY position NULLS LAST, key');

/** Makes these the script's lines. A null key gets a new one. */
export function saveLines(
  database: Database,
  lines: (ScriptLine & { key: number | null; earlierTexts?: string[] })[],
): void {
  database.exec('UPDATE line SET position = NULL');
  const save = database.prepare(`
    INSERT OR REPLACE INTO line (position, earlier_texts, ${COLUMNS})
    VALUES (@position, @earlier, @key, @id, @label, @scope, @speaker, @direction, @language, @text)`);
  for (const [position, line] of lines.entries()) {
    save.run({ ...line, position, earlier: line.earlierTexts?.length ? JSON.stringify(line.earlierTexts) : null });
  }
}

export function loadScriptChanges(database: Database): ScriptChange[] {
  const columns = 'kind, line_id AS id, text_before AS "before", text_after AS "after"';
  return database.prepare<[], ScriptChange>(`SELECT ${columns} FROM script_change ORDER BY position`).all();
}

/** Replaces those of the import before. */
export function saveScriptChanges(database: Database, changes: readonly ScriptChange[]): void {
  database.exec('DELETE FROM script_change');
  const save = database.prepare('INSERT INTO script_change VALUES (@position, @kind, @id, @before, @after)');
  for (const [position, change] of changes.entries()) save.run({ ...change, position });
}
