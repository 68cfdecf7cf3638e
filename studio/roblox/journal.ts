import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { StudioError } from '../../core/problem.ts';
import { formatLock } from '../../core/upload/lock-format.ts';
import { isFurther, type Ledger, type Records, type Upload } from '../../core/upload/upload.ts';
import { inTransaction } from '../../db/database.ts';
import * as table from '../../db/uploads.ts';
import { STORE_FOLDER, writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { LOCK_FILES, parseLockText, readLockText } from './lock-file.ts';

export type Store = Pick<Project, 'folder' | 'database'>;

/** Long enough to outlast another process that is only asking whether an upload is running. */
const TURN_WAIT_MS = 100;

/** A ledger's uploads, kept both in the database and in the lock file. Either is enough to restore the other. */
export class Journal {
  readonly ledger: Ledger;
  readonly #store: Store;
  /** The lock file as this journal last wrote it, which holds nothing that the database lacks. */
  #written: string | null = null;

  constructor(store: Store, ledger: Ledger) {
    this.#store = store;
    this.ledger = ledger;
  }

  /** Both copies merged. Writes nothing. */
  read(): Records {
    return this.#merge(readLockText(this.#store.folder, this.ledger)).records;
  }

  /** Brings both copies up to date. The database's write lock keeps two processes from undoing each other's file. */
  sync(): void {
    const { folder, database } = this.#store;
    inTransaction(database, () => {
      const text = readLockText(folder, this.ledger);
      const { records, news } = this.#merge(text);
      table.saveUploads(database, this.ledger, news.uploads);
      table.saveClips(
        database,
        [...news.clips].map(([key, audio]) => [key, { audio, facts: null }]),
      );
      if (text === null && records.uploads.length === 0) return;
      const wanted = formatLock(records);
      if (wanted !== text) writeFileAtomic.sync(writablePath(folder, LOCK_FILES[this.ledger]), wanted);
      this.#written = wanted;
    });
  }

  /** On disk in both places when this returns. If it throws, nothing may be sent. */
  add(fields: Pick<Upload, 'audio' | 'group' | 'file' | 'name' | 'state'> & Partial<Upload>): Upload {
    const fresh = { id: randomUUID(), revision: 0, sentAt: new Date().toISOString() };
    const upload: Upload = { ...fresh, operation: null, assetId: null, detail: null, ...fields };
    try {
      return this.#save(upload);
    } catch (error) {
      const detail = 'The journal could not be written.';
      if (upload.state === 'sending') this.#saveRow({ ...upload, revision: 1, state: 'refused', detail });
      throw error;
    }
  }

  update(upload: Upload, changes: Partial<Upload>): Upload {
    return this.#save({ ...upload, detail: null, ...changes, revision: upload.revision + 1 });
  }

  /** Runs `work` as the project's only sender, among all windows and command lines. */
  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    const release = table.tryExclusiveLock(this.#turnPath(), TURN_WAIT_MS);
    if (!release) {
      throw new StudioError({
        code: 'upload-running',
        message: 'This project is already being uploaded, from a window or a command line.',
        fix: 'Wait for that upload to end.',
      });
    }
    try {
      for (const upload of this.read().uploads.filter(({ state }) => state === 'sending')) {
        this.update(upload, { state: 'unknown', detail: 'Wordclock stopped while sending it.' });
      }
      return await work();
    } finally {
      release();
    }
  }

  isRunning(): boolean {
    const release = table.tryExclusiveLock(this.#turnPath(), 0);
    release?.();
    return release === null;
  }

  #turnPath(): string {
    return writablePath(this.#store.folder, `${STORE_FOLDER}/${this.ledger}-upload.lock`);
  }

  /** The row is committed first and alone, so that a lock file that cannot be written loses no id. */
  #save(upload: Upload): Upload {
    this.#saveRow(upload);
    this.sync();
    return upload;
  }

  #saveRow(upload: Upload): void {
    const { database } = this.#store;
    inTransaction(database, () => {
      // Another process may be following the same operation, and be ahead.
      const stored = table.loadUploads(database, this.ledger, upload.id)[0];
      if (!stored || !isFurther(stored, upload)) table.saveUploads(database, this.ledger, [upload]);
    });
  }

  /** `news` is what only the lock file knows. */
  #merge(lockText: string | null): { records: Records; news: Records } {
    const { database } = this.#store;
    const locked = parseLockText(lockText === this.#written ? null : lockText, this.ledger);
    const uploads = new Map(table.loadUploads(database, this.ledger).map((upload) => [upload.id, upload]));
    const clips = new Map([...table.loadClips(database)].map(([key, { audio }]) => [key, audio]));
    const news: Records = {
      uploads: [],
      clips: new Map([...locked.clips].filter(([key, audio]) => clips.get(key) !== audio)),
    };
    for (const upload of locked.uploads) {
      const known = uploads.get(upload.id);
      if (known && !isFurther(upload, known)) continue;
      uploads.set(upload.id, upload);
      news.uploads.push(upload);
    }
    return { records: { uploads: [...uploads.values()], clips: new Map([...clips, ...news.clips]) }, news };
  }
}

export function forgetRehearsal({ folder, database }: Store): void {
  rmSync(writablePath(folder, LOCK_FILES.rehearsal), { force: true });
  table.deleteRehearsalUploads(database);
}
