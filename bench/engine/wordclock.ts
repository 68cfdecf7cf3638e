import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Device } from '../../core/transcript.ts';
import type { Status, StatusTake } from '../../studio/status.ts';
import { type Cost, measureProcess } from './process.ts';

const CLI = join(import.meta.dirname, '../../cli/main.ts');

/** Times `wordclock run` on a fresh copy of the project: start-up, models, decoding, matching, storing and export. */
export async function runWordclock(
  project: string,
  model: string,
  language: string | null,
  device: Device,
): Promise<Cost & { takes: StatusTake[] }> {
  const copy = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  const env = { ...process.env, WORDCLOCK_DEVICE: device };
  try {
    cpSync(project, copy, { recursive: true, filter: (path) => !/[\\/](\.wordclock|out)$/.test(path) });
    const options = ['--model', model, ...(language ? ['--language', language] : [])];
    const { output: _, ...cost } = await measureProcess(process.execPath, [CLI, 'run', copy, ...options], '', env);
    const { takes }: Status = JSON.parse(
      (await measureProcess(process.execPath, [CLI, 'status', copy, '--json'])).output,
    );
    if (takes.some((take) => take.device !== device))
      throw new Error(`Not every take ran on ${device}. Run \`wordclock doctor\`.`);
    return { ...cost, takes };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
