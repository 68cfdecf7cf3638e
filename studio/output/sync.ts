import pLimit from 'p-limit';
import type { Problem } from '../../core/problem.ts';
import { problemOf } from '../problem-of.ts';
import { MANIFEST_FILE, manifestRow, pathOfRow, readManifest, rowsOf } from './manifest.ts';
import { digestOf, type OutFolder } from './out-folder.ts';
import { inSlices } from './slices.ts';

export type WantedFile = { path: string; text: string; digest: string };

export type SyncResult = { written: number; removed: number; problems: Problem[] };

/** What a power cut leaves of a file that was never flushed. Replacing it loses nothing. */
const EMPTY_DIGEST = digestOf('');

/** Enough to show the pattern, when a full disk or a lost manifest concerns every file. */
const MOST_PROBLEMS = 20;

/** Keeps the thread pool busy with renames while the next files are written. */
const WRITES_AT_ONCE = 32;

const notOurs = (file: string): Problem => ({
  code: 'output-changed-by-hand',
  message: `${file} was made or changed outside Wordclock, so it was left as it is and may be out of date.`,
  fix: 'Move or delete it, then generate again.',
});

/** Makes the folder hold the wanted files, touching only those that are exactly as Wordclock last left them. */
export async function syncFiles(out: OutFolder, wanted: ReadonlyMap<string, WantedFile>): Promise<SyncResult> {
  const result: SyncResult = { written: 0, removed: 0, problems: [] };
  const report = (problem: Problem): void => {
    const isNew = result.problems.every(({ message }) => message !== problem.message);
    if (isNew && result.problems.length < MOST_PROBLEMS) result.problems.push(problem);
  };
  const unsettled = new Set<string>();
  const fail = (path: string, error: unknown): void => {
    unsettled.add(path);
    report(problemOf(error, `${out.name}/${path}`));
  };
  const attempt = (path: string, act: () => void): void => {
    try {
      act();
    } catch (error) {
      fail(path, error);
    }
  };

  out.forgetFolders();
  out.folder(out.name);
  const manifest = readManifest(out);
  const ours = new Set<string>();
  const stale = new Set<string>();
  await inSlices(rowsOf(manifest), (row) => {
    ours.add(row);
    if (!wanted.has(pathOfRow(row))) stale.add(pathOfRow(row));
  });

  // First, because where letter case is ignored a stale file may be in the place of a wanted one.
  await inSlices(stale, (path) =>
    attempt(path, () => {
      const found = out.digestAt(path);
      if (found === null || !ours.has(manifestRow(found, path))) return;
      out.remove(path);
      result.removed++;
    }),
  );

  const outdated: WantedFile[] = [];
  const rows: string[] = [];
  await inSlices(wanted.values(), (file) =>
    attempt(file.path, () => {
      const found = out.digestAt(file.path);
      rows.push(manifestRow(file.digest, file.path));
      if (found === file.digest) return;
      if (found === null || found === EMPTY_DIGEST || ours.has(manifestRow(found, file.path))) {
        outdated.push(file);
      } else {
        unsettled.add(file.path);
        report(notOurs(`${out.name}/${file.path}`));
      }
    }),
  );

  if (outdated.length > 0) {
    // Listed beforehand, so that after a kill both the old and the new contents are known as ours.
    const coming = outdated.map(({ digest, path }) => manifestRow(digest, path));
    await out.write(MANIFEST_FILE, `${manifest}\n${coming.join('\n')}\n`);
  }
  const write = async ({ path, text }: WantedFile): Promise<void> => {
    await out.write(path, text);
    result.written++;
  };
  await pLimit(WRITES_AT_ONCE).map(outdated, (file) => write(file).catch((error) => fail(file.path, error)));

  const kept = unsettled.size > 0 ? [...ours].filter((row) => unsettled.has(pathOfRow(row))) : [];
  const finished = `${(kept.length > 0 ? [...new Set([...rows, ...kept])] : rows).join('\n')}\n`;
  if (outdated.length > 0 || finished !== manifest) await out.write(MANIFEST_FILE, finished);
  return result;
}
