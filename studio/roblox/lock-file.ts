import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ZodError } from 'zod';
import { StudioError } from '../../core/problem.ts';
import { LOCK_VERSION, parseLock } from '../../core/upload/lock-format.ts';
import type { Ledger, Records } from '../../core/upload/upload.ts';

export const LOCK_FILES: Record<Ledger, string> = {
  live: 'wordclock.lock.json',
  rehearsal: 'wordclock.rehearsal.lock.json',
};

const RESTORE = 'Restore it from version control. It records what has been uploaded, so do not just delete it.';

const invalid = (ledger: Ledger, fault: string, fix: string): StudioError =>
  new StudioError({ code: 'lock-file-invalid', message: `${LOCK_FILES[ledger]} ${fault}.`, fix });

/** Null only when there is no such file: one that cannot be read is not an empty one. */
export function readLockText(folder: string, ledger: Ledger): string | null {
  const path = join(folder, LOCK_FILES[ledger]);
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) return null;
  if (entry.isFile()) return new TextDecoder().decode(readFileSync(path));
  throw invalid(ledger, 'is not an ordinary file', RESTORE);
}

export function parseLockText(text: string | null, ledger: Ledger): Records {
  if (text === null) return { uploads: [], clips: new Map() };
  if (/^<{7} /m.test(text)) {
    throw invalid(
      ledger,
      'has an unresolved merge conflict',
      'Keep the uploads of both sides. Repeated entries do no harm.',
    );
  }
  try {
    const json = JSON.parse(text);
    if (json?.version > LOCK_VERSION) throw invalid(ledger, 'was written by a newer Wordclock', 'Update Wordclock.');
    return parseLock(json);
  } catch (error) {
    if (!(error instanceof ZodError || error instanceof SyntaxError)) throw error;
    const [issue] = error instanceof ZodError ? error.issues : [];
    throw invalid(
      ledger,
      issue ? `cannot be read: ${issue.path.join('.')}: ${issue.message}` : 'is not valid UTF-8 JSON',
      RESTORE,
    );
  }
}
