import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { WhisperResult } from '../../core/hearing/reading.ts';
import { fetchWhisper, locateWhisper } from '../catalogue.ts';
import { ensureGraphs } from '../graph-cache.ts';
import type { Precision } from '../onnx/layers.ts';
import { Supervisor } from '../supervisor.ts';
import { recordingJob } from '../testing/job.ts';
import { demoTake, spoken } from '../testing/speech.ts';
import type { WhisperRequest, WhisperSetup } from './worker.ts';

/** Each token of the take and its log probability, from the Transformers library in fp32 on the whole 30 s window. */
const reference: [string, number][] = JSON.parse(
  readFileSync(new URL('./golden/tiny-log-probs.json', import.meta.url), 'utf8'),
);

async function listen(precision: Precision, paddingFrames: number, batch: number, requests: WhisperRequest[]) {
  const { job } = recordingJob();
  const modelFolder = await fetchWhisper(locateWhisper('tiny'), job);
  const graphFolder = await ensureGraphs({ kind: 'whisper', modelFolder, precision, paddingFrames }, 'tiny', job);
  const worker = new Supervisor<WhisperSetup, WhisperRequest, WhisperResult>({
    role: 'speech',
    entry: new URL('./worker.ts', import.meta.url),
    setup: { modelFolder, graphFolder, threads: 1, streams: 1, batch, cudaAddon: null },
    announce: job.announce,
  });
  return Promise.all(requests.map((request) => worker.ask(request))).finally(() => worker.close());
}

test.each<[string, Precision, number, number]>([
  ['fp32', 'fp32', 1500, 0.02],
  ["CUDA's graph, run on the CPU,", 'fp16', 1500, 0.02],
  ["the CPU's graph", 'int8', 224, 0.06],
])("%s gives the reference implementation's probabilities", async (_, precision, paddingFrames, meanError) => {
  const request = { samples: await demoTake('catches/3.wav'), language: 'en' };
  const [{ readings, languages }] = await listen(precision, paddingFrames, 1, [request]);

  const same = readings.find(
    ({ pieces }) => pieces.map(({ text }) => text).join() === reference.map(([text]) => text).join(),
  );
  const errors = reference.map(([, logProb], index) =>
    Math.abs(logProb - (same?.pieces[index]?.logProbs[0] ?? Number.NaN)),
  );
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(meanError);
  expect(languages[0]?.code).toBe('en');
});

test('windows of other lengths and languages are read in one batch as each is alone', async () => {
  const takes = { hello: 'en', shout: 'en', japanese: 'ja', russian: 'ru', fast: 'en' };
  const requests = await Promise.all(
    Object.entries(takes).map(async ([name, language]) => ({ samples: await spoken(name), language })),
  );
  const outline = ({ readings, languages }: WhisperResult) => ({
    language: languages[0]?.code,
    readings: readings.map(({ pieces, finished }) => [
      finished,
      ...pieces.map(({ text, peaks }) => [text, peaks[0]?.atMs]),
    ]),
  });
  const [together, alone] = await Promise.all([8, 1].map((batch) => listen('fp32', 1500, batch, requests)));
  expect(together.map(outline)).toEqual(alone.map(outline));
  for (const [index, { readings }] of together.entries())
    expect(readings[0].logProb).toBeCloseTo(alone[index].readings[0].logProb, 1);
});
