import Sqlite from 'better-sqlite3';
import { MIGRATIONS } from '../database.ts';

/** Copies a database as it would have been saved when there were only `version` migrations. */
export function copyAsVersion(path: string, target: string, version: number) {
  const old = new Sqlite(target);
  old.pragma('foreign_keys = OFF');
  for (const migration of MIGRATIONS.slice(0, version)) old.exec(migration);
  old.prepare('ATTACH ? AS new').run(path);
  for (const table of old.prepare(`SELECT name FROM main.sqlite_schema WHERE type = 'table'`).pluck().all()) {
    const columns = old.prepare(`SELECT name FROM pragma_table_info(?, 'main')`).pluck().all(table).join();
    old.exec(`INSERT INTO main.${table} SELECT ${columns} FROM new.${table}`);
  }
  old.pragma(`user_version = ${version}`);
  old.close();
}

/** Reads a database with no help from Wordclock's own code, and changes nothing in it. */
export function inspect(path: string) {
  const database = new Sqlite(path, { fileMustExist: true });
  try {
    return {
      integrity: database.pragma('integrity_check', { simple: true }),
      danglingKeys: database.pragma('foreign_key_check'),
      version: database.pragma('user_version', { simple: true }),
      decisions: database.prepare('SELECT value FROM decision ORDER BY id').pluck().all() as string[],
    };
  } finally {
    database.close();
  }
}
