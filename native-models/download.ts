import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { StudioError } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import { draftPath, findDrafts, releasedDraftPath } from './draft.ts';

export type RemoteFile = {
  url: string;
  /** Exists only once the file is whole and verified. */
  path: string;
  bytes: number;
  /** `git-sha1` is git's blob id, the only checksum that Hugging Face gives for small files. */
  checksum: { algorithm: 'sha256' | 'git-sha1'; hex: string };
};

/** A connection that is silent for this long is opened again. */
const STALL_MS = 60_000;
/** Tries in a row that bring no new bytes. A slow line that keeps dropping therefore still finishes. */
const FRUITLESS_TRIES = 3;
const RETRY_PAUSE_MS = 300;

/** Fetches the files that are not there yet. Resumes after a kill, and shares the work with other processes. */
export async function downloadFiles(files: readonly RemoteFile[], phase: string, job: Job): Promise<void> {
  const missing = files.filter((file) => !existsSync(file.path));
  const total = missing.reduce((sum, file) => sum + file.bytes, 0);
  let finished = 0;
  for (const file of missing) {
    const report = (bytes: number): void => job.progress({ phase, done: finished + bytes, total, unit: 'bytes' });
    try {
      await downloadFile(file, report, job.signal);
    } catch (error) {
      job.signal.throwIfAborted();
      throw downloadFailed(file.url, error);
    }
    report(file.bytes);
    finished += file.bytes;
  }
}

/** For the small indexes that give files' sizes and checksums. */
export async function fetchJson(url: string, signal: AbortSignal): Promise<unknown> {
  const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(STALL_MS)]) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

export function downloadFailed(url: string, cause: unknown): StudioError {
  if (cause instanceof StudioError) return cause;
  const root = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  const reason = root instanceof Error ? root.message || root.name : String(root);
  const fix = /ENOSPC|EACCES|EROFS|ENOTDIR/.test(reason)
    ? 'Free some disk space, or set WORDCLOCK_HOME to a folder that can be written.'
    : 'Check the connection and try again; what has arrived is kept.';
  return new StudioError({ code: 'download-failed', message: `Could not download ${url}: ${reason}.`, fix }, { cause });
}

async function downloadFile(file: RemoteFile, report: (bytes: number) => void, signal: AbortSignal): Promise<void> {
  await mkdir(dirname(file.path), { recursive: true });
  const draft = draftPath(file.path);
  await takeOver(file, draft, report, signal);
  if (existsSync(file.path)) return rm(draft, { force: true });
  try {
    for (let fruitless = 0; sizeOf(draft) < file.bytes; ) {
      const before = sizeOf(draft);
      try {
        await fetchRest(file, draft, report, signal);
      } catch (error) {
        fruitless = sizeOf(draft) > before ? 0 : fruitless + 1;
        if (fruitless === FRUITLESS_TRIES) throw error;
        await sleep(RETRY_PAUSE_MS * fruitless, undefined, { signal });
      }
    }
    await verify(file, draft);
    await rename(draft, file.path);
  } finally {
    if (existsSync(draft)) await rename(draft, releasedDraftPath(file.path));
  }
}

/** Waits while another process is fetching the file, and adopts whatever a stopped one left. */
async function takeOver(
  file: RemoteFile,
  draft: string,
  report: (bytes: number) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!existsSync(file.path)) {
    const [other] = await findDrafts(file.path);
    if (!other) return;
    const stats = statSync(other.path, { throwIfNoEntry: false });
    if (!stats) continue;
    // A process id can be reused, so a draft that has long stopped growing is abandoned too.
    if (other.abandoned || Date.now() - stats.mtimeMs > 2 * STALL_MS) {
      // Of two processes that try, one fails and starts afresh.
      return rename(other.path, draft).catch(() => undefined);
    }
    report(stats.size);
    await sleep(RETRY_PAUSE_MS, undefined, { signal });
  }
}

async function fetchRest(
  file: RemoteFile,
  draft: string,
  report: (bytes: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the server stopped sending')), STALL_MS);
  try {
    let bytes = sizeOf(draft);
    const response = await fetch(file.url, {
      headers: bytes > 0 ? { range: `bytes=${bytes}-` } : {},
      signal: AbortSignal.any([signal, stalled.signal]),
    });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.status !== 206) bytes = 0;
    await using output = await open(draft, bytes > 0 ? 'a' : 'w');
    for await (const chunk of response.body) {
      await output.appendFile(chunk);
      timer.refresh();
      bytes += chunk.length;
      if (bytes > file.bytes) return;
      report(bytes);
    }
    if (bytes < file.bytes) throw new Error(`it ended after ${bytes} of ${file.bytes} bytes`);
  } finally {
    clearTimeout(timer);
  }
}

async function verify({ url, path, bytes, checksum }: RemoteFile, draft: string): Promise<void> {
  const hash = checksum.algorithm === 'sha256' ? createHash('sha256') : createHash('sha1').update(`blob ${bytes}\0`);
  for await (const chunk of createReadStream(draft, { highWaterMark: 1 << 20 })) hash.update(chunk);
  if (hash.digest('hex') === checksum.hex) return;
  await rm(draft);
  throw new StudioError({
    code: 'download-corrupt',
    message: `${basename(path)} from ${url} does not match its checksum, so it was discarded.`,
    fix: 'Try again. If it keeps happening, a proxy or mirror is changing the file.',
  });
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
