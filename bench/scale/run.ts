import { cpSync, existsSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchStudio } from '../../e2e/window.ts';
import type { Figures } from '../studio/run.ts';
import { measureCommandLine } from './command-line.ts';
import { buildDelivery } from './delivery.ts';
import { measureFeatures } from './window.ts';

/**
 * Times every feature at each size. `--takes 100,1000` chooses the sizes, `--section N` the lines in a section,
 * `--folder` keeps the generated projects for the next run, and `--no-window` leaves the window out.
 */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    allowNegative: true,
    options: {
      takes: { type: 'string', default: '100,1000,10000' },
      section: { type: 'string', default: '50' },
      folder: { type: 'string' },
      window: { type: 'boolean', default: true },
    },
  });
  const table: Record<string, Figures> = {};
  for (const takes of values.takes.split(',')) {
    using scratch = mkdtempDisposableSync(join(tmpdir(), 'wordclock-bench-'));
    const delivery = join(values.folder ?? scratch.path, `${takes}-in-${values.section}`);
    if (!existsSync(delivery)) await buildDelivery(delivery, Number(takes), Number(values.section));
    const folder = join(scratch.path, 'project');
    cpSync(delivery, folder, { recursive: true });

    const figures = await measureCommandLine(folder, scratch.path);
    if (values.window) {
      const studio = await launchStudio(join(scratch.path, 'user'));
      Object.assign(figures, await measureFeatures(studio, folder).finally(() => studio.app.close()));
    }
    for (const [name, figure] of Object.entries(figures)) table[name] = { ...table[name], [takes]: figure };
  }
  console.table(table);
}
