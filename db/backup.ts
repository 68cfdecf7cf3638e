import { renameSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/** Copies a database as it was last committed. A kill or a full disk leaves no half of a copy under `target`. */
export function backUp(path: string, target: string): void {
  const draft = `${target}.part`;
  // A connection of its own, since VACUUM cannot run inside the caller's transaction.
  const reader = new Sqlite(path, { readonly: true });
  try {
    rmSync(draft, { force: true });
    reader.pragma('synchronous = FULL');
    reader.prepare('VACUUM INTO ?').run(draft);
    renameSync(draft, target);
  } finally {
    reader.close();
    rmSync(draft, { force: true });
  }
}
