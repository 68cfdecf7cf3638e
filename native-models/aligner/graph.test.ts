import { expect, test } from 'vitest';
import { freeReading, type LetterCosts, unpackCosts, WORD_BREAK } from '../../core/hearing/acoustics.ts';
import { mean } from '../../core/hearing/linear.ts';
import { ALIGNER } from '../catalogue.ts';
import { ensureGraphs } from '../graph-cache.ts';
import { fetchHubModel } from '../hub.ts';
import type { Precision } from '../onnx/layers.ts';
import type { SherpaSetup } from '../onnx/sherpa.ts';
import { Supervisor } from '../supervisor.ts';
import { recordingJob } from '../testing/job.ts';
import { demoTake } from '../testing/speech.ts';

async function costsIn(precision: Precision): Promise<LetterCosts> {
  const { job } = recordingJob();
  const modelFolder = await fetchHubModel(ALIGNER, job);
  const graphFolder = await ensureGraphs({ kind: 'aligner', modelFolder, precision }, 'aligner', job);
  const worker = new Supervisor<SherpaSetup, { samples: Float32Array }, Uint8Array>({
    role: 'aligner',
    entry: new URL('./worker.ts', import.meta.url),
    setup: { graphFolder, threads: 1, cudaAddon: null },
    announce: job.announce,
  });
  const acoustics = await worker.ask({ samples: await demoTake('shop/37.wav') }).finally(() => worker.close());
  return unpackCosts(acoustics, 0, Number.POSITIVE_INFINITY) as LetterCosts;
}

test("CUDA's graph, run on the CPU, scores the letters as the fp32 graph does", async () => {
  const [card, cpu] = await Promise.all([costsIn('fp16'), costsIn('fp32')]);
  const gaps = card.costs.map((cost, at) => Math.abs(Math.exp(-cost) - Math.exp(-(cpu.costs[at] ?? Number.NaN))));
  expect(gaps.reduce((a, b) => a + b) / card.frames).toBeLessThan(0.005);
  expect(card.frames).toBeGreaterThan(50);
});

test("the CPU's lighter graph hears the fp32 graph's letters, in their places", async () => {
  const lettersOf = (costs: LetterCosts) =>
    [...freeReading(costs).symbols].flatMap((symbol, frame, all) =>
      symbol > WORD_BREAK && symbol !== all[frame - 1] ? [{ symbol, frame }] : [],
    );
  const [light, full] = (await Promise.all([costsIn('int8'), costsIn('fp32')])).map(lettersOf);
  expect(light.map(({ symbol }) => symbol)).toEqual(full.map(({ symbol }) => symbol));
  const shifts = light.map(({ frame }, at) => Math.abs(frame - full[at].frame));
  expect(mean(shifts)).toBeLessThan(0.6);
  expect(Math.max(...shifts)).toBeLessThanOrEqual(2);
  expect(full.length).toBeGreaterThan(15);
});
