import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../native-models/testing/job.ts';

export const CLI = join(import.meta.dirname, '../wordclock.js');
export const DEMO = join(import.meta.dirname, '../../resources/demo');

/** `launcher` is a command that runs the rest of its arguments. */
export function wordclock(args: string[], env = {}, launcher: string[] = []) {
  const [program = '', ...rest] = [...launcher, process.execPath, CLI, ...args];
  return new Promise<{ status: unknown; out: string; err: string }>((resolve) =>
    execFile(program, rest, { env: { ...process.env, ...env } }, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    ),
  );
}

export const statusOf = async (folder: string) => JSON.parse((await wordclock(['status', folder, '--json'])).out);

export function projectWith(...parts: string[]) {
  const folder = scratchFolder();
  for (const part of parts) cpSync(join(DEMO, part), join(folder, part), { recursive: true });
  return folder;
}
