import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { packBlock } from '../../studio/audio/write-wav.ts';

export const CLI = join(import.meta.dirname, '../../cli/main.ts');
const BLOCK_SAMPLES = MODEL_SAMPLE_RATE_HZ / 50;

const Caption = z.object({
  text: z.string(),
  final: z.boolean(),
  chunk: z.int(),
  chunkStart: z.number(),
  chunkEnd: z.number(),
  speechEnd: z.number(),
  modelSeconds: z.number(),
});

/** `shownAt` is by this process's clock, in seconds of the sound. */
export type Shown = z.infer<typeof Caption> & { shownAt: number };

/** Plays sound into `wordclock live` as a recorder would, and notes from outside when each caption comes out. */
export async function listen(samples: Float32Array, options: string[]): Promise<{ shown: Shown[]; log: string[] }> {
  const child = spawn(process.execPath, [CLI, 'live', '-', '--json', '--metrics', ...options]);
  const [shown, log]: [Shown[], string[]] = [[], []];
  const ready = Promise.withResolvers<unknown>();
  const closed = once(child, 'close');
  let startedAtMs = 0;
  createInterface(child.stdout).on('line', (line) => {
    const caption = Caption.safeParse(JSON.parse(line));
    if (caption.success) shown.push({ ...caption.data, shownAt: (performance.now() - startedAtMs) / 1000 });
  });
  createInterface(child.stderr).on('line', (line) => {
    log.push(line);
    if (line.includes(' ready: ')) ready.resolve(null);
  });

  for (let at = 0; at < samples.length && child.exitCode === null; at += BLOCK_SAMPLES) {
    const block = samples.subarray(at, at + BLOCK_SAMPLES);
    const pcm = Buffer.alloc(2 * block.length);
    packBlock([block], pcm, 16);
    const dueMs = (1000 * (at + block.length)) / MODEL_SAMPLE_RATE_HZ;
    if (at > 0) await sleep(Math.max(0, startedAtMs + dueMs - performance.now()));
    child.stdin.write(pcm);
    if (at > 0) continue;
    // The first block tells the format, and the model loads after it.
    await Promise.race([ready.promise, closed]);
    startedAtMs = performance.now() - dueMs;
  }
  child.stdin.end();
  const [status] = await closed;
  if (status !== 0) throw new Error(`wordclock live failed:\n${log.slice(-10).join('\n')}`);
  return { shown, log };
}
