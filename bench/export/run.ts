import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { lineOf, matched, takeOf, wordsOf } from '../../core/export/testing/takes.ts';
import type { Take } from '../../core/take.ts';
import { textOf } from '../../core/transcript.ts';
import { generateOutput } from '../../studio/output/generate.ts';

/** Twelve words, the mean of the game whose format we write. */
const barkText = (id: number): string => `Number ${id} is the finest fish that I have seen all week.`;

function barkOf(id: number, text = barkText(id)): Take {
  const words = wordsOf(text);
  return takeOf(id, `folder${id % 140}/${id}`, words, matched(lineOf(id, textOf(words))));
}

/** Times the output of a large project: `--takes N`, 10,000 unless told. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { takes: { type: 'string', default: '10000' } } });
  let takes = Array.from({ length: Number(values.takes) }, (_, index) => barkOf(index + 1));
  const lines = takes.flatMap((take) => take.line ?? []);
  const projectFolder = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  let assetIds = new Map<number, string>();
  const rows: Record<string, Record<string, number>> = {};

  async function measure(label: string): Promise<void> {
    const stalls = monitorEventLoopDelay({ resolution: 1 });
    stalls.enable();
    await setTimeout(5);
    const startMs = performance.now();
    const { written, problems } = await generateOutput({ projectFolder, outFolder: 'out', takes, lines, assetIds });
    const ms = Math.round(performance.now() - startMs);
    await setTimeout(5);
    stalls.disable();
    if (problems[0]) throw new Error(problems[0].message);
    rows[label] = { ms, 'files written': written, 'longest stall, ms': Math.round(stalls.max / 1e6) };
  }

  try {
    await measure('empty folder');
    // Nothing is remembered of a file just written, so this costs what a new process pays.
    assetIds = new Map(takes.map(({ id }) => [id, String(90_000_000_000 + id)]));
    await measure('every module gets an asset id');
    takes = structuredClone(takes);
    await measure('all rendered again, none changed');
    await measure('nothing changed');
    takes = takes.with(0, barkOf(1, 'One word is different.'));
    await measure('one take edited');
    console.table(rows);
  } finally {
    rmSync(projectFolder, { recursive: true });
  }
}
