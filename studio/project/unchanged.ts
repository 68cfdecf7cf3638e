/** Sound other than what was hashed must never be transcribed, exported or uploaded under a take's name. */
import { existsSync } from 'node:fs';
import { StudioError } from '../../core/problem.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import type { Project } from './project.ts';
import { hashFile, stampOf } from './scan.ts';

let lastHashed: { key: string; hash: Promise<string> } | undefined;

/** Remembered, because every region of a long recording asks. */
function hashOf(path: string, stamp: string): Promise<string> {
  const key = `${stamp} ${path}`;
  if (lastHashed?.key !== key) lastHashed = { key, hash: hashFile(path) };
  return lastHashed.hash;
}

/** Call it before reading a take's file, and what it returns afterwards. */
export function guardAgainstChange(project: Project, record: TakeRecord): () => Promise<void> {
  const { path } = project.audioFile(record);
  // A missing file is left for the reader to name.
  const before = existsSync(path) ? stampOf(path) : '';
  return async () => {
    // Copying a project changes every stamp and no byte, so a new stamp only says that the bytes must be compared.
    const isSameAudio = before === record.stamp || (await hashOf(path, before)) === record.sourceHash;
    if (isSameAudio && stampOf(path) === before) return;
    throw new StudioError({
      code: 'audio-changed',
      message: `${record.file} changed while Wordclock was working on it.`,
      fix: 'Let it finish copying, transcribe it again, then try again.',
    });
  };
}

export async function readUnchanged<Result>(
  project: Project,
  record: TakeRecord,
  read: () => Promise<Result>,
): Promise<Result> {
  const assertUnchanged = guardAgainstChange(project, record);
  const result = await read();
  await assertUnchanged();
  return result;
}
