import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Job } from '../../core/progress.ts';

export const JOB: Job = { signal: new AbortController().signal, progress: () => {}, announce: console.error };

/** Keeps what the models gave, so that a second run only does the sums again. */
export async function cached<Value>(path: string, make: () => Promise<Value>): Promise<Value> {
  if (existsSync(path)) return deserialize(readFileSync(path));
  const value = await make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, serialize(value));
  return value;
}
