import { type Problem, StudioError } from '../core/problem.ts';
import { databaseProblem } from '../db/database.ts';

const MAKE_WRITABLE = 'Check its permissions, or copy the project to a folder of your own.';

const SYSTEM_FAULTS: Record<string, [cause: string, fix: string]> = {
  ENOENT: ['it is no longer there', 'Put it back, or run again to go on without it.'],
  ENOSPC: ['the disk is full', 'Free some space, then try again.'],
  EDQUOT: ['your share of the disk is full', 'Free some space, then try again.'],
  ENOTDIR: ['a file is in the way of its folder', 'Rename that file.'],
  EACCES: ['permission is denied', MAKE_WRITABLE],
  EPERM: ['permission is denied', MAKE_WRITABLE],
  EROFS: ['the disk is read-only', MAKE_WRITABLE],
  EBUSY: ['another program has it open', 'Close that program, then try again.'],
  EIO: ['the disk could not read or write it', 'Check that the disk is connected, then try again.'],
  EISDIR: ['it is a folder', 'Rename that folder.'],
  EEXIST: ['a file is in the way', 'Rename that file.'],
  ELOOP: ['it is a link that leads back to itself', 'Delete the link.'],
};

export const CANCELLED: Problem = {
  code: 'cancelled',
  message: 'Cancelled.',
  fix: 'Finished work is kept; run again to go on.',
};

/** The problem that the user can act on. Any other error is a bug, and is thrown on. */
export function problemOf(error: unknown, file?: string): Problem {
  if (error instanceof StudioError) return error.problem;
  if (error instanceof Error) {
    if (error.name === 'AbortError') return CANCELLED;
    const { code, path }: NodeJS.ErrnoException = error;
    const [cause, fix] = SYSTEM_FAULTS[code ?? ''] ?? [];
    if (fix) return { code: 'file-unusable', message: `${file ?? path ?? 'A file'} cannot be used: ${cause}.`, fix };
  }
  const problem = databaseProblem(error);
  if (problem) return problem;
  throw error;
}
