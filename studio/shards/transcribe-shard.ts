import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseTakeName } from '../../core/matching/file-name.ts';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import type { Shard } from '../../core/shard.ts';
import type { Heard } from '../../db/transcripts.ts';
import { followScript } from '../phases/import-script.ts';
import { type TranscribeReport, transcribeTakes } from '../phases/transcribe.ts';
import { type Asked, wantedBy } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import { DATABASE_FILE, STORE_FOLDER, shardsFolder, writablePath } from '../project/paths.ts';
import { Project } from '../project/project.ts';
import { scanTakes } from '../project/scan.ts';
import { mergeResults } from './merge.ts';
import { appendResult } from './results.ts';

export type ShardRequest = Asked & { folder: string; shard: Shard; to?: string; force: boolean };
export type ShardReport = TranscribeReport & { file: string };

/**
 * By name, so that a shard reads only its own files and a late delivery moves no other. Versions of a file stay
 * together, so that only the newest is heard.
 */
export function isInShard(file: string, { index, count }: Shard): boolean {
  const { slot } = parseTakeName(file.normalize('NFC'));
  return hash('sha1', slot, 'buffer').readUInt32LE() % count === index - 1;
}

/** SQLite cannot be shared between machines, so a shard works on a copy of its own. */
function copyDatabase(folder: string, store: string): void {
  for (const name of [DATABASE_FILE, `${DATABASE_FILE}-wal`]) {
    const path = join(folder, STORE_FOLDER, name);
    // Not copyFile, which would keep the mode of a project that is shared read-only.
    if (existsSync(path)) writeFileSync(join(store, name), readFileSync(path));
  }
}

/** Hears one part of a project's takes, and writes nothing but a file of results. Run again, it resumes from that. */
export async function transcribeShard(request: ShardRequest, job: Job): Promise<ShardReport> {
  const { folder, shard, force } = request;
  await using store = await mkdtempDisposable(join(tmpdir(), 'wordclock-shard-'));
  copyDatabase(folder, store.path);
  const project = new Project(folder, { store: store.path, lazily: true });
  try {
    const to = request.to ?? shardsFolder(project.folder);
    mkdirSync(to, { recursive: true });
    const file = writablePath(to, `${shard.index}-of-${shard.count}.jsonl`);
    // Before any model is loaded, so that a place that cannot be written is known at once.
    appendFileSync(file, '');
    const scan = await scanTakes(project, job, (name) => isInShard(name, shard));
    const earlier = await mergeResults(project, [file], { ...job, progress() {} });
    // The script tells where to cut long recordings. Takes are worth hearing without it.
    const script = await followScript(project, job).catch((error: unknown) => [problemOf(error)]);
    const onHeard = (heard: Heard): void => {
      try {
        appendResult(file, heard);
      } catch (cause) {
        throw new StudioError({ ...problemOf(cause, file), code: 'shard-unwritable' }, { cause });
      }
    };
    const report = await transcribeTakes(project, { ...wantedBy(project, request), force, onHeard }, job);
    return { ...report, file, problems: [...scan.problems, ...earlier.problems, ...script, ...report.problems] };
  } finally {
    project.close();
  }
}
