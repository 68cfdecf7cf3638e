import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../native-models/home.ts';

/**
 * Names and numbers that Wordclock itself chose, and never a message: messages name files, and files are often named
 * for their dialogue. So a log can be sent to anyone without being read first.
 */
export type LogEntry =
  { command: string; ms: number; problems: Partial<Record<string, number>> } | { fault: string; at: string[] };

/** About 10,000 entries. */
export const MOST_LOG_BYTES = 1_000_000;

/** The older file, then the one being written. */
export function logPaths(): [string, string] {
  const folder = homeFolder('logs');
  return [join(folder, 'wordclock.old.log'), join(folder, 'wordclock.log')];
}

/** Opens the file for each entry, so that a window and a command line can share it and either may rotate it. */
export function writeLog(entry: LogEntry): void {
  const [older, path] = logPaths();
  try {
    mkdirSync(homeFolder('logs'), { recursive: true });
    appendFileSync(path, `${JSON.stringify({ time: new Date(), pid: process.pid, ...entry })}\n`);
    if (statSync(path).size > MOST_LOG_BYTES) renameSync(path, older);
  } catch {
    // A full or read-only disk is reported by the work that it stops, and a log must stop none.
  }
}

/** A bug's kind, and its places in the code. */
export function faultEntry(error: unknown): LogEntry {
  if (!(error instanceof Error)) return { fault: typeof error, at: [] };
  const frames = error.stack?.replace(error.message, '') ?? '';
  return { fault: error.name, at: frames.match(/[\w-]+\/[\w.-]+\.[cm]?[jt]s:\d+/g) ?? [] };
}
