import { ALPHABET, FRAME_MS, joinAcoustics, packFrames } from '../../core/hearing/acoustics.ts';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import { soundingSpans } from '../../core/hearing/windows.ts';
import { loadInSherpa, type SherpaSetup } from '../onnx/sherpa.ts';
import { serve } from '../serve.ts';
import { FRAME_SAMPLES } from './front-end.ts';
import { readScores } from './graph.ts';
import { frontEndInput } from './input.ts';

/** The aligner drops or delays a word that touches the edge of its input, as a tightly trimmed bark does. */
const EDGE_FRAMES = 4;

/** Answers a window's samples with its packed letter scores. */
serve<SherpaSetup, { samples: Float32Array }, Uint8Array>(async (setup) => {
  const run = await loadInSherpa(setup);
  const score = async (samples: Float32Array): Promise<Float32Array> =>
    readScores(await run(frontEndInput(samples, EDGE_FRAMES))).subarray(EDGE_FRAMES * ALPHABET.length);

  return async ({ samples }) => {
    let frames = 0;
    const spans = soundingSpans(samples).map((span) => {
      const from = frames;
      frames += (span.endMs - span.startMs) / FRAME_MS;
      return { ...span, from, to: frames };
    });
    const spliced = new Float32Array(frames * FRAME_SAMPLES);
    for (const { startMs, endMs, from } of spans)
      spliced.set(samples.subarray(startMs * SAMPLES_PER_MS, endMs * SAMPLES_PER_MS), from * FRAME_SAMPLES);
    const scores = await score(spliced);
    const parts = spans.map(({ startMs, from, to }) => ({
      startMs,
      acoustics: packFrames(scores.subarray(from * ALPHABET.length, to * ALPHABET.length)),
    }));
    return joinAcoustics(samples.length / SAMPLES_PER_MS, parts);
  };
});
