import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const MOST_RECENT = 8;

const listIn = (dataFolder: string): string => join(dataFolder, 'recent-projects.txt');

/** Newest first, without those that are no longer there. */
export function recentProjects(dataFolder: string): string[] {
  const list = listIn(dataFolder);
  return existsSync(list) ? readFileSync(list, 'utf8').split('\n').filter(existsSync) : [];
}

export function rememberProject(dataFolder: string, folder: string): void {
  const folders = [...new Set([folder, ...recentProjects(dataFolder)])].slice(0, MOST_RECENT);
  mkdirSync(dataFolder, { recursive: true });
  writeFileAtomic.sync(listIn(dataFolder), folders.join('\n'));
}
