import type { Translation, Translations } from '../core/export/localization.ts';
import type { Database } from './database.ts';

type Row = { language: string; original: string; text: string; approved: number };

/** Languages come in order of their codes. */
export function loadTranslations(database: Database): Translations {
  const rows = database.prepare<[], Row>('SELECT * FROM translation ORDER BY language').all();
  const entryOf = ({ original, text, approved }: Row): [string, Translation] => [
    original,
    { text, approved: approved === 1 },
  ];
  return new Map(
    [...Map.groupBy(rows, (row) => row.language)].map(([language, own]) => [language, new Map(own.map(entryOf))]),
  );
}

/** Never replaces one, since a person may have typed it while the model was at work. */
export function addMachineTranslation(database: Database, language: string, original: string, text: string): void {
  database.prepare('INSERT OR IGNORE INTO translation VALUES (?, ?, ?, 0)').run(language, original, text);
}

export function saveTranslation(
  database: Database,
  language: string,
  original: string,
  { text, approved }: Translation,
): void {
  database
    .prepare('INSERT OR REPLACE INTO translation VALUES (?, ?, ?, ?)')
    .run(language, original, text, Number(approved));
}

/** Approved ones stay. Gives the number that went. */
export function discardMachineTranslations(database: Database, language: string): number {
  return database.prepare('DELETE FROM translation WHERE language = ? AND approved = 0').run(language).changes;
}
