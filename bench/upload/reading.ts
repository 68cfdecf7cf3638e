import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AudioFile, readForListening, readForModels } from '../../studio/audio/read.ts';
import { flac, mp3, ogg, tone, wav } from '../../studio/audio/testing/make-audio.ts';

const REPEATS = 41;

/** The quickest, which on a busy machine is the one that was not interrupted. */
async function bestMs(read: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const startMs = performance.now();
    await read();
    times.push(performance.now() - startMs);
  }
  return Number(Math.min(...times).toFixed(1));
}

/** In a process of its own, whose peak memory is then that of the one read. */
function readAlone(file: AudioFile): unknown {
  const script = `
    const { readForModels } = await import(${JSON.stringify(import.meta.resolve('../../studio/audio/read.ts'))});
    const [idleKb, before] = [process.resourceUsage().maxRSS, process.cpuUsage()];
    const { samples } = await readForModels(${JSON.stringify(file)});
    const { user, system } = process.cpuUsage(before);
    console.log(JSON.stringify({
      'CPU seconds': Math.round((user + system) / 1e5) / 10,
      'result, MB': Math.round(samples.byteLength / 1e6),
      'added peak memory, MB': Math.round(((process.resourceUsage().maxRSS - idleKb) * 1024) / 1e6),
    }));`;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }));
}

export async function timeReading(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  const file = { path: join(folder, 'take'), name: 'take' };
  try {
    const second = tone(440, 1);
    writeFileSync(file.path, wav({ rate: 48_000, channels: [second, second] }, { bits: 24, piped: true }));
    const sound = wav({ rate: 48_000, channels: [second, second] }, { bits: 24 }).subarray(44);
    for (let seconds = 1; seconds < 3600; seconds++) appendFileSync(file.path, sound);
    console.table({ 'an hour of 48 kHz 24-bit stereo WAV': readAlone(file) });

    const bark = { rate: 48_000, channels: [tone(440, 3)] };
    const rows: Record<string, object> = {};
    for (const [format, bytes] of Object.entries({
      WAV: wav(bark),
      FLAC: flac(bark),
      Vorbis: await ogg(bark),
      MP3: await mp3(bark),
    })) {
      writeFileSync(file.path, bytes);
      rows[`3 s of 48 kHz mono ${format}`] = {
        'for the models, ms': await bestMs(() => readForModels(file)),
        'for listening, ms': await bestMs(() => readForListening(file)),
      };
    }
    console.table(rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
