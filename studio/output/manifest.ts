import { lstatSync, readFileSync } from 'node:fs';
import { OUTPUT_FOLDERS } from '../../core/export/output.ts';
import { writablePath } from '../project/paths.ts';
import type { OutFolder } from './out-folder.ts';

/** Lists what Wordclock wrote, as `digest path` rows: a file that is not listed with its digest is the user's. */
export const MANIFEST_FILE = '.wordclock-files';

export const manifestRow = (digest: string, path: string): string => `${digest} ${path}`;

export const pathOfRow = (row: string): string => row.slice(row.indexOf(' ') + 1);

/** A project may come from someone else, so a row can only name a file of ours in a folder of ours. */
const ROW = new RegExp(`^[0-9a-f]{16} (?:(?:${OUTPUT_FOLDERS.join('|')})/)?\\w[\\w.]*(?=\\r?$)`, 'gm');

export function readManifest(out: OutFolder): string {
  const path = writablePath(out.projectFolder, `${out.name}/${MANIFEST_FILE}`);
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
}

export const rowsOf = (manifest: string): string[] => manifest.match(ROW) ?? [];
