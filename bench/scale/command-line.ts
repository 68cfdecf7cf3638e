import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startRehearsal } from '../../studio/roblox/rehearsal/server.ts';
import { type Figures, ms, percentile } from '../studio/run.ts';

const CLI = join(import.meta.dirname, '../../cli/wordclock.js');
const MODEL = ['--model', 'base', '--language', 'en'];
/** For commands that are quick and change nothing. The median is given. */
const REPEATS = 5;

/** Takes a delivery through every command, in a new process each, in the order of a real project. */
export async function measureCommandLine(folder: string, scratch: string): Promise<Figures> {
  const figures: Figures = {};
  const server = await startRehearsal({ reviewMs: 0, quota: 1_000_000 });
  const env = { ...process.env, ROBLOX_API_KEY: '', WORDCLOCK_ROBLOX_URL: server.url };

  async function time(name: string, [command = '', ...options]: string[], repeats = 1): Promise<void> {
    const times: number[] = [];
    while (times.length < repeats) {
      const startedAt = performance.now();
      await promisify(execFile)(process.execPath, [CLI, command, folder, ...options], { env, maxBuffer: 1e9 });
      times.push(performance.now() - startedAt);
    }
    figures[name] = ms(percentile(times, 0.5));
  }

  try {
    await time('script', ['script']);
    await time('status, reading every file for the first time', ['status']);
    await time('merge of every transcript', ['merge']);
    await time('match, the first', ['match']);
    await time('generate, the first', ['generate']);
    await time('run, the first after merging', ['run', ...MODEL]);
    await time('run, with nothing to do', ['run', ...MODEL]);
    await time('status', ['status'], REPEATS);
    await time('status --json, the first after a change', ['status', '--json']);
    await time('status --json', ['status', '--json'], REPEATS);

    const script = join(folder, 'script.csv');
    writeFileSync(script, `${readFileSync(script, 'utf8')} and more`);
    await time('run, after a line is reworded', ['run', ...MODEL]);
    cpSync(fileURLToPath(import.meta.resolve('#resources/demo/shop')), join(folder, 'scope1'), { recursive: true });
    await time('transcribe --shard 1/1, with 5 new takes', ['transcribe', '--shard', '1/1', '--to', scratch, ...MODEL]);
    await time('run, with 5 new takes', ['run', ...MODEL]);

    await time('export-takes', ['export-takes']);
    await time('paperwork', ['paperwork']);
    const upload = ['upload', '--group', '7'];
    await time('upload --dry-run, the first', [...upload, '--dry-run']);
    await time('upload --dry-run', [...upload, '--dry-run']);
    await time('upload --only 2 takes', [...upload, '--yes', '--only', 'scope1/rec100000.wav', 'scope1/rec107919.wav']);
    await time('diagnostics', ['diagnostics', '--to', scratch]);
  } finally {
    await server.close();
  }
  return figures;
}
