import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Job } from '../core/progress.ts';
import { draftPath, findDrafts } from './draft.ts';
import { homeFolder } from './home.ts';
import type { Precision } from './onnx/layers.ts';
import { Supervisor } from './supervisor.ts';

export type GraphRecipe = { modelFolder: string; precision: Precision } & (
  | { kind: 'aligner' | 'speakers' }
  | { kind: 'whisper'; paddingFrames: number }
);

/** Raise this whenever the graphs change, so that cached ones are built again. */
export const GRAPH_VERSION = 8;
/** large-v3 reads 3 GB and writes as much, perhaps on a slow disk. */
const BUILD_TIMEOUT_MS = 30 * 60_000;

/** Returns the folder of the recipe's ONNX graphs, building them on first use. */
export async function ensureGraphs(recipe: GraphRecipe, name: string, job: Job): Promise<string> {
  const { size, mtimeMs } = await stat(join(recipe.modelFolder, 'model.safetensors'));
  const key = createHash('sha256')
    .update(JSON.stringify([GRAPH_VERSION, recipe, size, mtimeMs]))
    .digest('hex');
  const target = join(homeFolder('graphs'), `${recipe.kind}-${recipe.precision}-${key.slice(0, 16)}`);
  if (existsSync(target)) return target;

  job.progress({ phase: `Preparing ${name}`, done: 0, total: 1, unit: 'steps' });
  const folder = draftPath(target);
  await mkdir(folder, { recursive: true });
  for (const { path, abandoned } of await findDrafts(target))
    if (abandoned) await rm(path, { recursive: true, force: true });
  const entry = new URL(`./graph-worker${extname(import.meta.url)}`, import.meta.url);
  const builder = new Supervisor<null, { recipe: GraphRecipe; folder: string }, void>({
    role: 'graph',
    entry,
    setup: null,
    announce: job.announce,
    signal: job.signal,
  });
  try {
    await builder.ask({ recipe, folder }, BUILD_TIMEOUT_MS);
    // After a power cut, a renamed folder could otherwise hold weights of zeros.
    for (const file of await readdir(folder)) {
      await using written = await open(join(folder, file), 'r+');
      await written.sync();
    }
    await rename(folder, target);
  } catch (error) {
    // Another process may have finished the same graphs first.
    if (!existsSync(target)) throw error;
  } finally {
    await builder.close();
    await rm(folder, { recursive: true, force: true });
  }
  job.progress({ phase: `Preparing ${name}`, done: 1, total: 1, unit: 'steps' });
  return target;
}
