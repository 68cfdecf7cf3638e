import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Job, Progress } from '../../core/progress.ts';

export function recordingJob(signal = new AbortController().signal) {
  const notices: string[] = [];
  const steps: Progress[] = [];
  const job: Job = { signal, progress: (step) => steps.push(step), announce: (notice) => notices.push(notice) };
  return { job, notices, steps };
}

/** Its name holds what breaks narrow-character paths. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wordclock Šimon 釣り #'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function serveLoopback(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}
