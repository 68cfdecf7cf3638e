import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { WhisperResult } from '../../core/hearing/reading.ts';
import { fetchWhisper, locateWhisper } from '../catalogue.ts';
import { ensureGraphs } from '../graph-cache.ts';
import type { Precision } from '../onnx/layers.ts';
import { Supervisor } from '../supervisor.ts';
import { recordingJob } from '../testing/job.ts';
import { demoTake } from '../testing/speech.ts';
import type { WhisperRequest, WhisperSetup } from './worker.ts';

/** Each token of the take and its log probability, from the Transformers library in fp32 on the whole 30 s window. */
const reference: [string, number][] = JSON.parse(
  readFileSync(new URL('./golden/tiny-log-probs.json', import.meta.url), 'utf8'),
);

test.each<[string, Precision, number, number]>([
  ['fp32', 'fp32', 1500, 0.02],
  ["CUDA's graph, run on the CPU,", 'fp16', 1500, 0.02],
  ["the CPU's graph", 'int8', 224, 0.06],
])("%s gives the reference implementation's probabilities", async (_, precision, paddingFrames, meanError) => {
  const { job } = recordingJob();
  const modelFolder = await fetchWhisper(locateWhisper('tiny'), job);
  const graphFolder = await ensureGraphs({ kind: 'whisper', modelFolder, precision, paddingFrames }, 'tiny', job);
  const setup = { modelFolder, graphFolder, threads: 1, streams: 1, batch: 1, cudaAddon: null };
  const entry = new URL('./worker.ts', import.meta.url);
  const worker = new Supervisor<WhisperSetup, WhisperRequest, WhisperResult>({
    role: 'speech',
    entry,
    setup,
    announce: job.announce,
  });
  const { readings, languages } = await worker
    .ask({ samples: await demoTake('catches/3.wav'), language: 'en' })
    .finally(() => worker.close());

  const same = readings.find(
    ({ pieces }) => pieces.map(({ text }) => text).join() === reference.map(([text]) => text).join(),
  );
  const errors = reference.map(([, logProb], index) =>
    Math.abs(logProb - (same?.pieces[index]?.logProbs[0] ?? Number.NaN)),
  );
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(meanError);
  expect(languages[0]?.code).toBe('en');
});
