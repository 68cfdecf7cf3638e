import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, type Stats, unlinkSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { posix, sep } from 'node:path';
import { writablePath } from '../project/paths.ts';

/** Line endings are ignored, since git may convert them on checkout and that is nobody's edit. */
export const digestOf = (text: string): string => hash('sha1', text.replaceAll('\r\n', '\n')).slice(0, 16);

/** Stands for the digest of a link, folder or device, which is never ours to replace. */
const NOT_A_FILE = 'not-a-file';

const stampOf = (stats: Stats): number => stats.ctimeMs + stats.size;

/** Reads and writes below the output folder, never through a link, and spares rereading files that have not changed. */
export class OutFolder {
  readonly projectFolder: string;
  /** Relative to the project, such as `out`. */
  readonly name: string;
  readonly #read = new Map<string, { stamp: number; digest: string }>();
  readonly #folders = new Map<string, string>();

  constructor(projectFolder: string, name: string) {
    this.projectFolder = projectFolder;
    this.name = name;
  }

  /** Between runs, a folder may have been deleted or replaced by a link. */
  forgetFolders(): void {
    this.#folders.clear();
  }

  /** Makes a folder and those above it, named relative to the project. */
  folder(name: string): string {
    let path = this.#folders.get(name);
    if (path) return path;
    if (name.includes('/')) this.folder(posix.dirname(name));
    path = writablePath(this.projectFolder, name);
    mkdirSync(path, { recursive: true });
    this.#folders.set(name, path);
    return path;
  }

  pathOf(file: string): string {
    const slash = file.lastIndexOf('/');
    return this.folder(slash < 0 ? this.name : `${this.name}/${file.slice(0, slash)}`) + sep + file.slice(slash + 1);
  }

  /** Null when nothing is there. */
  digestAt(file: string): string | null {
    const path = this.pathOf(file);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) return NOT_A_FILE;
    const known = this.#read.get(file);
    if (known?.stamp === stampOf(stats)) return known.digest;
    const digest = digestOf(readFileSync(path, 'utf8'));
    this.#read.set(file, { stamp: stampOf(stats), digest });
    return digest;
  }

  /**
   * Atomic for readers such as Rojo. Not flushed, which would cost minutes for files that can be made again.
   * Only the rename goes to the thread pool: it is the slow step, and for the others the trip costs more than the work.
   */
  async write(file: string, content: string | Uint8Array): Promise<void> {
    const path = this.pathOf(file);
    const temporary = `${path}.wordclock-tmp`;
    try {
      writeFileSync(temporary, content, { flag: 'wx' });
    } catch (error) {
      // One may be left by a run that was killed.
      if (!existsSync(temporary)) throw error;
      unlinkSync(temporary);
      writeFileSync(temporary, content, { flag: 'wx' });
    }
    this.#read.delete(file);
    await rename(temporary, path);
  }

  remove(file: string): void {
    unlinkSync(this.pathOf(file));
    this.#read.delete(file);
  }
}
