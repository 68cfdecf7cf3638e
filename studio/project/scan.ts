import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { open, readdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import pLimit from 'p-limit';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { type FoundFile, reconcileFiles } from '../../core/takes/reconcile-files.ts';
import { inTransaction } from '../../db/database.ts';
import { loadKnownTakes, saveTakeFiles } from '../../db/takes.ts';
import { AUDIO_EXTENSIONS } from '../audio/extensions.ts';
import { problemOf } from '../problem-of.ts';
import { OUT_FOLDER } from './paths.ts';
import type { Project } from './project.ts';

/** The largest games ship about 100,000 lines. A folder past these limits is a whole disk, opened by mistake. */
const MOST_ENTRIES = 500_000;
const DEEPEST_NESTING = 32;

/** As many as Node has threads for files. */
const FILES_AT_ONCE = 4;
const MOST_BYTES_READ_AT_ONCE = 1 << 20;

const EXTENSIONS: ReadonlySet<string> = new Set(AUDIO_EXTENSIONS);

/** Audio that Wordclock does not read. It is named, since passing over it would look like a take that was never delivered. */
const UNREAD_EXTENSIONS = new Set(['.aac', '.wma', '.caf']);

type Listing = { files: { file: string; stamp: string }[]; folders: string[]; problems: Problem[] };

/** Changes whenever the file may have. The change time catches a copy that keeps the size and modified time. */
export function stampOf(path: string): string {
  const { size, mtimeMs, ctimeMs } = statSync(path);
  return `${size}:${mtimeMs}:${ctimeMs}`;
}

/** Brings the project's takes in line with its folder. Only files whose stamp changed are read. */
export async function scanTakes(
  project: Project,
  job: Job,
  isWanted: (file: string) => boolean = () => true,
): Promise<Omit<Listing, 'files'>> {
  const { files, folders, problems } = await listAudio(project.folder, isWanted, job.signal);
  const present = loadKnownTakes(project.database).filter(({ stamp }) => stamp !== null);
  const hashes = new Map(present.map((take) => [`${take.stamp}/${take.file}`, take.sourceHash]));
  const unread = files.filter(({ file, stamp }) => !hashes.has(`${stamp}/${file}`));
  if (unread.length === 0 && files.length === present.length) return { folders, problems };

  let done = 0;
  await pLimit(FILES_AT_ONCE).map(unread, async ({ file, stamp }) => {
    if (job.signal.aborted) return;
    try {
      hashes.set(`${stamp}/${file}`, await hashFile(join(project.folder, file), job.signal));
    } catch (error) {
      problems.push(problemOf(error, file));
    }
    job.progress({ phase: 'Reading files', done: ++done, total: unread.length, unit: 'files' });
  });
  job.signal.throwIfAborted();
  const found = files.flatMap(({ file, stamp }): FoundFile | [] => {
    const sourceHash = hashes.get(`${stamp}/${file}`);
    return sourceHash === undefined ? [] : { file, stamp, sourceHash };
  });
  // If the folder has moved meanwhile, its files only seem to be gone.
  project.assertInPlace();
  const anyChanged = inTransaction(project.database, () => {
    const { changed, gone } = reconcileFiles(loadKnownTakes(project.database), found);
    saveTakeFiles(project.database, changed, gone);
    return changed.length + gone.length > 0;
  });
  if (anyChanged) project.reload();
  return { folders, problems };
}

/** Not a stream, whose setting up costs several times the reading of a bark. */
export async function hashFile(path: string, signal?: AbortSignal): Promise<string> {
  await using file = await open(path);
  const buffer = Buffer.allocUnsafe(Math.min((await file.stat()).size + 1, MOST_BYTES_READ_AT_ONCE));
  const hash = createHash('sha256');
  for (;;) {
    signal?.throwIfAborted();
    const { bytesRead } = await file.read(buffer);
    if (bytesRead === 0) return hash.digest('hex');
    hash.update(buffer.subarray(0, bytesRead));
  }
}

async function listAudio(root: string, isWanted: (file: string) => boolean, signal: AbortSignal): Promise<Listing> {
  const listing: Listing = { files: [], folders: [], problems: [] };
  let entryCount = 0;

  /** `above` holds real paths, so that a link back up is not followed round. */
  async function visit(folder: string, above: string[]): Promise<void> {
    signal.throwIfAborted();
    const path = realpathSync(join(root, folder));
    if (above.includes(path)) return;
    const entries = await readdir(path, { withFileTypes: true });
    entryCount += entries.length;
    if (entryCount > MOST_ENTRIES || above.length > DEEPEST_NESTING) throw tooLarge(root);
    listing.folders.push(folder);
    for (const entry of entries) {
      const file = folder === '' ? entry.name : `${folder}/${entry.name}`;
      if (entry.name.startsWith('.') || entry.name === '__MACOSX' || file.toLowerCase() === OUT_FOLDER) continue;
      const extension = extname(entry.name).toLowerCase();
      try {
        const mustExist = { throwIfNoEntry: EXTENSIONS.has(extension) };
        const target = entry.isSymbolicLink() ? statSync(join(path, entry.name), mustExist) : entry;
        if (target?.isDirectory()) await visit(file, [...above, path]);
        else if (!target?.isFile() || !isWanted(file)) continue;
        else if (EXTENSIONS.has(extension)) listing.files.push({ file, stamp: stampOf(join(path, entry.name)) });
        else if (UNREAD_EXTENSIONS.has(extension)) listing.problems.push(unreadFormat(file));
      } catch (error) {
        if (error instanceof StudioError || signal.aborted) throw error;
        listing.problems.push(problemOf(error, file));
      }
    }
  }

  await visit('', []);
  return listing;
}

const unreadFormat = (file: string): Problem => ({
  code: 'audio-unsupported',
  message: `${file} is in a format that Wordclock does not read.`,
  fix: 'Export it as WAV or FLAC.',
});

const tooLarge = (root: string): StudioError =>
  new StudioError({
    code: 'project-too-large',
    message: `${root} holds over ${MOST_ENTRIES.toLocaleString('en')} files, or folders over ${DEEPEST_NESTING} deep.`,
    fix: 'Open the folder that holds only the script and the takes.',
  });
