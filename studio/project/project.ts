import { EventEmitter } from 'node:events';
import { mkdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LineDecision } from '../../core/decision.ts';
import type { Line } from '../../core/line.ts';
import { StudioError } from '../../core/problem.ts';
import { changedSettings, type Settings } from '../../core/settings.ts';
import type { Take } from '../../core/take.ts';
import { type Derivation, deriveTakes, type Lookups } from '../../core/takes/derive.ts';
import { folderOf } from '../../core/takes/placement.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import { type Database, foreignWriteCount, inTransaction, openDatabase } from '../../db/database.ts';
import { addEdit, type Decisions, type Direction, type Edit, loadDecisions, stepHistory } from '../../db/edits.ts';
import { loadLines } from '../../db/lines.ts';
import { fileOfTake } from '../../db/takes.ts';
import { acousticsReader } from '../../db/transcripts.ts';
import { DATABASE_FILE, pathInProject, STORE_FOLDER, writablePath } from './paths.ts';
import { keepUnchanged, loadRecords } from './records.ts';
import { openScoreCache } from './score-cache.ts';
import { readSettings, writeSettings } from './settings-file.ts';

/** An open project: what is stored, held in memory, and the takes that follow from it. Emits `change`. */
export class Project extends EventEmitter<{ change: [] }> {
  readonly folder: string;
  /** The folder of the database. */
  readonly store: string;
  readonly database: Database;
  readonly acousticsOf: Lookups['acousticsOf'];
  settings: Settings;
  lines: Line[] = [];
  /** The note for each line that has no take and is to be recorded, by key. */
  linePickups: ReadonlyMap<number, string> = new Map();
  #records: readonly TakeRecord[] = [];
  #derivation: Derivation | null = null;
  #foreignWrites = 0;
  /** Set while only some folders' takes are loaded. */
  #onlyFolders: Set<string> | null = null;
  readonly #databaseId: bigint | undefined;
  readonly #scores: ReturnType<typeof openScoreCache>;

  /** Opened lazily, it loads only the folders of the takes that `entry` is asked for, until `catchUp`. */
  constructor(folder: string, { lazily = false, store }: { lazily?: boolean; store?: string } = {}) {
    super();
    this.folder = resolve(folder);
    if (!statSync(this.folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new StudioError({
        code: 'project-missing',
        message: `${this.folder} is not a folder.`,
        fix: 'Name the folder that holds the script and the takes.',
      });
    }
    this.settings = readSettings(this.folder);
    this.store = store ?? writablePath(this.folder, STORE_FOLDER);
    mkdirSync(this.store, { recursive: true });
    this.database = openDatabase(writablePath(this.store, DATABASE_FILE));
    this.#databaseId = fileIdOf(this.database.name);
    this.acousticsOf = acousticsReader(this.database);
    this.#scores = openScoreCache(this.database);
    if (lazily) this.#onlyFolders = new Set();
    this.#load();
  }

  get isWhole(): boolean {
    return this.#onlyFolders === null;
  }

  /** Whether what is in memory is all that the database holds now. */
  get isCurrent(): boolean {
    return this.isWhole && foreignWriteCount(this.database) === this.#foreignWrites;
  }

  /** Also those that are no take now: a file that is cut into regions, and regions that were cut again. */
  get records(): readonly TakeRecord[] {
    return this.#records;
  }

  /** Worked out when asked for, so a burst of changes is paid for once. */
  get derivation(): Derivation {
    const known = this.#derivation;
    const { records, lines, settings } = known?.inputs ?? {};
    if (known && records === this.#records && lines === this.lines && settings === this.settings) return known;
    const derivation = this.deriveWith(this.settings);
    this.#derivation = derivation;
    this.#scores.save();
    return derivation;
  }

  /** In file order. */
  get takes(): Take[] {
    return this.derivation.takes;
  }

  /** What the takes would be under these settings. Changes nothing. */
  deriveWith(settings: Settings): Derivation {
    const lookups = { score: this.#scores.score, acousticsOf: this.acousticsOf };
    return deriveTakes({ records: this.#records, lines: this.lines, settings }, lookups, this.#derivation);
  }

  entry(takeId: number): { take: Take; record: TakeRecord } {
    if (!this.isWhole) this.#loadFolderOf(fileOfTake(this.database, takeId) ?? '');
    const entry = this.derivation.byId.get(takeId);
    if (entry) return entry;
    throw new StudioError({
      code: 'take-gone',
      message: 'That take is no longer in the project folder.',
      fix: 'Put its file back, and its decisions return with it.',
    });
  }

  audioFile({ file }: { file: string }): { path: string; name: string } {
    return { path: pathInProject(this.folder, file), name: file };
  }

  /** Commits one step of undo. When this returns, it is on disk. */
  edit(edit: Edit): void {
    this.#commit(() => {
      addEdit(this.database, edit);
      return { takes: edit.takes ?? new Map(), lines: edit.lines ?? new Map(), settings: edit.settings?.after ?? null };
    });
  }

  /** Undoes or redoes an edit. Null when there is none. */
  step(direction: Direction): ReturnType<typeof stepHistory> {
    return this.#commit(() => stepHistory(this.database, direction));
  }

  /** After a write to the database that was not an edit. */
  reload(): void {
    this.#onlyFolders = null;
    this.#load();
    this.emit('change');
  }

  /** A cheaper `reload`, for a write that concerned one source or its takes. */
  revise(changes: (record: TakeRecord) => Partial<TakeRecord> | null): void {
    this.#records = this.#records.map((record) => {
      const changed = changes(record);
      return changed ? { ...record, ...changed } : record;
    });
    this.emit('change');
  }

  /** Takes in what another process, or a text editor, has changed since the last look. */
  catchUp(): void {
    this.catchUpOnSettings();
    if (!this.isCurrent) this.reload();
  }

  catchUpOnSettings(): void {
    this.assertInPlace();
    const settings = readSettings(this.folder);
    if (Object.keys(changedSettings(this.settings, settings)).length === 0) return;
    this.settings = settings;
    this.emit('change');
  }

  /** An open database goes on taking writes after its file is deleted or replaced, and they would all be lost. */
  assertInPlace(): void {
    if (fileIdOf(this.database.name) === this.#databaseId) return;
    throw new StudioError({
      code: 'project-moved',
      message: `${this.folder} was moved, renamed, replaced or disconnected while it was open.`,
      fix: 'Open it again from where it is now. Its transcripts and edits travel with it.',
    });
  }

  close(): void {
    this.removeAllListeners();
    this.database.close();
  }

  #loadFolderOf(file: string): void {
    if (!this.#onlyFolders || this.#onlyFolders.has(folderOf(file))) return;
    this.#onlyFolders.add(folderOf(file));
    this.#load();
  }

  #load(): void {
    const { database } = this;
    const folders = this.#onlyFolders;
    this.#foreignWrites = foreignWriteCount(database);
    database.transaction(() => {
      const lines = folders?.size ? this.lines : loadLines(database);
      if (lines !== this.lines && JSON.stringify(lines) !== JSON.stringify(this.lines)) this.lines = lines;
      const decisions = loadDecisions(database);
      this.linePickups = withPickups(new Map(), decisions.lines);
      if (folders?.size === 0) return;
      const isWanted = folders ? (file: string): boolean => folders.has(folderOf(file)) : undefined;
      this.#records = keepUnchanged(this.#records, loadRecords(database, decisions.takes, isWanted));
    })();
  }

  #commit<T extends (Decisions & { settings: Partial<Settings> | null }) | null>(write: () => T): T {
    const written = inTransaction(this.database, () => {
      const result = write();
      // Inside the transaction, so that a settings file that cannot be written leaves no edit behind.
      if (result?.settings) writeSettings(this.folder, { ...this.settings, ...result.settings });
      return result;
    });
    if (!written) return written;
    if (written.settings) this.settings = { ...this.settings, ...written.settings };
    if (written.lines.size > 0) this.linePickups = withPickups(new Map(this.linePickups), written.lines);
    this.revise(({ id }) => {
      const decision = written.takes.get(id);
      return decision ? { decision } : null;
    });
    return written;
  }
}

const fileIdOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

function withPickups(pickups: Map<number, string>, decisions: Map<number, LineDecision>): Map<number, string> {
  for (const [lineKey, { pickup }] of decisions) {
    if (pickup === undefined) pickups.delete(lineKey);
    else pickups.set(lineKey, pickup);
  }
  return pickups;
}
