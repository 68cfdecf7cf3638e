import { hash } from 'node:crypto';
import { appendFileSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import writeFileAtomic from 'write-file-atomic';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { MANIFEST_FILE, manifestRow, pathOfRow } from '../output/manifest.ts';
import { OutFolder } from '../output/out-folder.ts';
import { problemOf } from '../problem-of.ts';
import { OUT_FOLDER, writablePath } from '../project/paths.ts';

export type HandoffFile = { name: string; content: () => Promise<Uint8Array> | Uint8Array };

export type Handoff = { folder: string; files: string[]; problems: Problem[] };

/** A project may come from someone else, so a row can only name a file that lies directly in the folder. */
const ROW = /^[0-9a-f]{40} [^./\\:\r\n][^/\\:\r\n]*$/gm;

const FILES_AT_ONCE = 8;
/** What a power cut leaves of a file that was never flushed. Replacing it loses nothing. */
const EMPTY_DIGEST = hash('sha1', '');

function digestAt(path: string): string | null {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return null;
  return entry.isFile() ? hash('sha1', readFileSync(path)) : 'not-a-file';
}

/**
 * Makes a folder of `out/` hold these files, under the modules' rule: only a file that is exactly as Wordclock left it
 * is replaced or removed. Unlike modules, these are binary and may be large, so few are made and held at a time.
 */
export async function writeFolder(
  projectFolder: string,
  subfolder: string,
  files: readonly HandoffFile[],
  job: Job,
): Promise<Handoff> {
  const name = `${OUT_FOLDER}/${subfolder}`;
  const out = new OutFolder(projectFolder, name);
  const folder = out.folder(name);
  const manifest = writablePath(projectFolder, `${name}/${MANIFEST_FILE}`);
  const listed = lstatSync(manifest, { throwIfNoEntry: false })?.isFile() ? readFileSync(manifest, 'utf8') : '';
  const ours = new Set<string>(listed.match(ROW));
  const problems: Problem[] = [];

  // First, because where letter case is ignored a stale file may be in the place of a wanted one.
  const wanted = new Set(files.map((file) => file.name));
  for (const row of [...ours].filter((each) => !wanted.has(pathOfRow(each)))) {
    const path = join(folder, pathOfRow(row));
    if (row === manifestRow(digestAt(path) ?? '', pathOfRow(row))) rmSync(path);
    ours.delete(row);
  }

  let done = 0;
  const written = await pLimit(FILES_AT_ONCE).map(files, async (file) => {
    if (job.signal.aborted) return [];
    try {
      const [path, content] = [join(folder, file.name), await file.content()];
      const [found, digest] = [digestAt(path), hash('sha1', content)];
      const foundRow = manifestRow(found ?? '', file.name);
      if (found !== null && found !== digest && found !== EMPTY_DIGEST && !ours.has(foundRow)) {
        const message = `${name}/${file.name} was made or changed outside Wordclock, so it was left as it is.`;
        throw new StudioError({
          code: 'output-changed-by-hand',
          message,
          fix: 'Move or delete it, then export again.',
        });
      }
      if (found !== digest) {
        // Listed beforehand, so that after a kill both the old and the new contents are known as ours.
        appendFileSync(manifest, `${manifestRow(digest, file.name)}\n`);
        await out.write(file.name, content);
      }
      ours.delete(foundRow);
      ours.add(manifestRow(digest, file.name));
      return file.name;
    } catch (error) {
      problems.push(problemOf(error, `${name}/${file.name}`));
      return [];
    } finally {
      job.progress({ phase: 'Exporting', done: ++done, total: files.length, unit: 'files' });
    }
  });
  job.signal.throwIfAborted();
  await writeFileAtomic(
    manifest,
    [...ours]
      .sort()
      .map((row) => `${row}\n`)
      .join(''),
  );
  return { folder, files: written.flat(), problems };
}
