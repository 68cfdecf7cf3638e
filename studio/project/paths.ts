import { lstatSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { StudioError } from '../../core/problem.ts';

export const OUT_FOLDER = 'out';
export const STORE_FOLDER = '.wordclock';
export const DATABASE_FILE = 'project.db';

/** For a stored, relative name. A project may come from someone else, so the name must not lead out of it. */
export function pathInProject(folder: string, name: string): string {
  const path = join(folder, name);
  const inside = relative(folder, path);
  if (inside.split(sep)[0] !== '..' && !isAbsolute(inside)) return path;
  throw new StudioError({
    code: 'outside-project',
    message: `${name} is outside the project.`,
    fix: 'Copy it into the project folder.',
  });
}

/** Where shards leave their results unless they are told another place. */
export function shardsFolder(folder: string): string {
  writablePath(folder, STORE_FOLDER);
  return writablePath(folder, `${STORE_FOLDER}/shards`);
}

/** For a file or folder that Wordclock writes: through a link, the write would land wherever the link points. */
export function writablePath(folder: string, name: string): string {
  const path = pathInProject(folder, name);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  throw new StudioError({
    code: 'link-in-project',
    message: `${name} is a link, and Wordclock does not write through links.`,
    fix: 'Replace the link with what it points to, or delete it.',
  });
}
