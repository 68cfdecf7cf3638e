import { type Decision, decisionSchema, type LineDecision, lineDecisionSchema } from '../core/decision.ts';
import type { Settings } from '../core/settings.ts';
import type { Database } from './database.ts';

export type Decisions = { takes: Map<number, Decision>; lines: Map<number, LineDecision> };

/** One step of undo: whole new decisions for some takes and lines, or a change of settings. */
export type Edit = Partial<Decisions> & {
  /** As in "Undo Accept". */
  label: string;
  settings?: { before: Partial<Settings>; after: Partial<Settings> };
};

export type Direction = 'undo' | 'redo';

type DecisionRow = { subject: 'take' | 'line'; id: number; value: string | null };
type EditRow = { id: number; label: string; settings: string | null };

export function addEdit(database: Database, edit: Edit): void {
  database.exec(`UPDATE edit SET state = 'dropped' WHERE state = 'undone'`);
  const id = database
    .prepare(`INSERT INTO edit (label, state, settings) VALUES (?, 'done', ?)`)
    .run(edit.label, edit.settings ? JSON.stringify(edit.settings) : null).lastInsertRowid;
  const add = database.prepare('INSERT INTO decision (edit_id, subject, subject_id, value) VALUES (?, ?, ?, ?)');
  for (const [takeId, decision] of edit.takes ?? []) add.run(id, 'take', takeId, JSON.stringify(decision));
  for (const [lineKey, decision] of edit.lines ?? []) add.run(id, 'line', lineKey, JSON.stringify(decision));
}

export function loadDecisions(database: Database): Decisions {
  // With max(), SQLite takes the other columns from the row that holds the maximum.
  const newest = database.prepare<[], DecisionRow>(`
    SELECT subject, subject_id AS id, value, max(edit_id) FROM decision JOIN edit ON edit.id = edit_id
    WHERE state = 'done' GROUP BY subject, subject_id`);
  return parseDecisions(newest.all());
}

/** The edit that an undo or a redo would act on. */
export function nextEdit(database: Database, direction: Direction): EditRow | undefined {
  const which = direction === 'undo' ? `state = 'done' ORDER BY id DESC` : `state = 'undone' ORDER BY id`;
  return database.prepare<[], EditRow>(`SELECT id, label, settings FROM edit WHERE ${which} LIMIT 1`).get();
}

/** Undoes or redoes one edit, and gives what its subjects' decisions and the settings are now to be. */
export function stepHistory(
  database: Database,
  direction: Direction,
): (Decisions & { label: string; settings: Partial<Settings> | null }) | null {
  const edit = nextEdit(database, direction);
  if (!edit) return null;
  database.prepare('UPDATE edit SET state = ? WHERE id = ?').run(direction === 'undo' ? 'undone' : 'done', edit.id);
  const restored = database.prepare<[number], DecisionRow>(`
    SELECT subject, subject_id AS id, (
      SELECT value FROM decision AS other JOIN edit ON edit.id = other.edit_id
      WHERE other.subject = own.subject AND other.subject_id = own.subject_id AND state = 'done'
      ORDER BY other.id DESC LIMIT 1) AS value
    FROM decision AS own WHERE edit_id = ? ORDER BY own.id`);
  const settings: Edit['settings'] = edit.settings === null ? undefined : JSON.parse(edit.settings);
  return {
    ...parseDecisions(restored.all(edit.id)),
    label: edit.label,
    settings: settings?.[direction === 'undo' ? 'before' : 'after'] ?? null,
  };
}

function parseDecisions(rows: DecisionRow[]): Decisions {
  const decisions: Decisions = { takes: new Map(), lines: new Map() };
  for (const { subject, id, value } of rows) {
    const stored: unknown = JSON.parse(value ?? '{}');
    if (subject === 'take') decisions.takes.set(id, decisionSchema.parse(stored));
    else decisions.lines.set(id, lineDecisionSchema.parse(stored));
  }
  return decisions;
}
