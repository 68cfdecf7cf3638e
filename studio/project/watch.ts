import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { OUT_FOLDER } from './paths.ts';

/** Node's recursive watch on Linux opens a watch per file, which takes seconds in a large project. */
const WATCHES_TREES = process.platform !== 'linux';

/** Calls back on any change in a project that Wordclock did not make. `cover` names its folders as they are now. */
export function watchProject(
  root: string,
  onChange: () => void,
): { cover: (folders: string[]) => void; stop: () => void } {
  let watchers: FSWatcher[] = [];
  const stop = (): void => {
    for (const watcher of watchers) watcher.close();
  };

  function watchFolder(folder: string): FSWatcher[] {
    try {
      const watcher = watch(join(root, folder), { recursive: WATCHES_TREES }, (_event, name) => {
        const [top = ''] = join(folder, name ?? '').split(/[\\/]/);
        if (name === null || (!top.startsWith('.') && top !== OUT_FOLDER)) onChange();
      });
      return [watcher.on('error', onChange)];
    } catch {
      // The folder has just gone, or the system is out of watches. The window also looks when it gains focus.
      return [];
    }
  }

  return {
    cover(folders) {
      // Opened afresh, since a folder that was replaced keeps its name but not its watch.
      const next = (WATCHES_TREES ? [''] : folders).flatMap(watchFolder);
      stop();
      watchers = next;
    },
    stop,
  };
}
