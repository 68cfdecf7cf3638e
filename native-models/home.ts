import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

const FOLDER_KINDS = { models: 'cache', graphs: 'cache', cuda: 'data', logs: 'log' } as const;

/** Where downloads, built graphs and logs live: shared by all projects, and outside the installed app. */
export function homeFolder(name: keyof typeof FOLDER_KINDS): string {
  const root = process.env.WORDCLOCK_HOME || envPaths('wordclock', { suffix: '' })[FOLDER_KINDS[name]];
  return join(resolve(root), name);
}
