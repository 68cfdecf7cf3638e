import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/**
 * Files in the shared cache are written under a name that holds the writer's process id, then renamed. Unlike a
 * lock, this leaves nothing that blocks the next run when a writer is killed.
 */
export const draftPath = (target: string): string => `${target}.${process.pid}.${randomUUID().slice(0, 8)}.part`;

/** The name of a draft that its writer has let go of, for anyone to resume. */
export const releasedDraftPath = (target: string): string => `${target}.0.released.part`;

export async function findDrafts(target: string): Promise<{ path: string; abandoned: boolean }[]> {
  return (await readdir(dirname(target))).flatMap((name) => {
    const [, owner, pid] = /^(.*)\.(\d+)\.\w+\.part$/.exec(name) ?? [];
    return owner === basename(target)
      ? [{ path: join(dirname(target), name), abandoned: !isRunning(Number(pid)) }]
      : [];
  });
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
