import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LuauFile } from '../../core/export/roblox-project.ts';

/** The player and its example, as they go into every game. */
export function playerFiles(): LuauFile[] {
  const folder = dirname(fileURLToPath(import.meta.resolve('#resources/player/Subtitles.luau')));
  return readdirSync(folder)
    .filter((fileName) => fileName.endsWith('.luau'))
    .sort()
    .map((fileName) => ({ folder: null, fileName, source: readFileSync(join(folder, fileName), 'utf8') }));
}
