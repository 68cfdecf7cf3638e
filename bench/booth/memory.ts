import { once } from 'node:events';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { Studio } from '../../studio/studio.ts';
import { residentBytes } from '../engine/process.ts';

const BLOCK_SAMPLES = MODEL_SAMPLE_RATE_HZ / 10;
const ROWS = 6;

/** Records the sound, looped, as the window would but without waiting for the clock. Gives memory as it went. */
export async function followMemory(folder: string, samples: Float32Array, minutes: number): Promise<object[]> {
  const studio = new Studio();
  await studio.call('open', { folder });
  await studio.call('run', { phases: ['script'] });
  const counts = { closed: 0, final: 0, missed: 0, draft: 0, read: 0, ready: 0 };
  studio.on('event', (message) => {
    if (message.type !== 'booth') return;
    if (message.event.type === 'problem') throw new Error(message.event.problem.message);
    if (message.event.type in counts) counts[message.event.type as keyof typeof counts]++;
  });
  const format = { sampleRateHz: MODEL_SAMPLE_RATE_HZ, channels: 1 };
  const recorded = studio.call('record', { run: 1, ...format, scope: null, target: null });

  const rows: object[] = [];
  const blocksInLoop = Math.floor(samples.length / BLOCK_SAMPLES);
  const blocks = (minutes * 60 * MODEL_SAMPLE_RATE_HZ) / BLOCK_SAMPLES;
  for (let index = 1; index <= blocks; index++) {
    while (counts.ready === 0 || counts.closed > counts.final + counts.missed) await once(studio, 'event');
    const at = (index % blocksInLoop) * BLOCK_SAMPLES;
    await studio.call('recordBlock', { run: 1, block: [samples.slice(at, at + BLOCK_SAMPLES)] });
    if (index % (blocks / ROWS) !== 0) continue;
    const [own, all] = [process.memoryUsage.rss(), residentBytes(String(process.pid))];
    const { final, missed } = counts;
    rows.push({
      minute: (minutes * index) / blocks,
      'studio MB': Math.round(own / 1e6),
      'worker MB': Math.round((all - own) / 1e6),
      final,
      missed,
    });
  }
  await studio.call('stopRecording', { run: 1 });
  await recorded;
  await studio.switchTo(null);
  return rows;
}
