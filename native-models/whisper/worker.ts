import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { FRAME_MS } from '../../core/hearing/acoustics.ts';
import { sum } from '../../core/hearing/linear.ts';
import type { Piece, Reading, WhisperResult } from '../../core/hearing/reading.ts';
import { inBatches } from '../batches.ts';
import { loadInSherpa, type SherpaSetup } from '../onnx/sherpa.ts';
import { serve } from '../serve.ts';
import type { Sharing } from '../shapes.ts';
import { readModelJson, readShape } from './shape.ts';
import { type Answer, type Beam, readAnswers, type Window, writeRequest } from './whole-graph.ts';

export type WhisperSetup = SherpaSetup & Sharing & { modelFolder: string };
export type WhisperRequest = { samples: Float32Array; language: string };

/** No character spans more tokens than it has bytes. */
const MOST_TOKENS_PER_CHARACTER = 4;

serve<WhisperSetup, WhisperRequest, WhisperResult>(async ({ modelFolder, streams, batch, ...sherpa }) => {
  const shape = readShape(modelFolder);
  const loading = loadInSherpa(sherpa);
  const vocabulary = readModelJson(modelFolder, 'tokenizer.json', z.looseObject({ model: z.looseObject({}) }));
  // The merges are for encoding only, and are most of the tokenizer's memory.
  const tokenizer = new Tokenizer({ ...vocabulary, model: { ...vocabulary.model, merges: [] } }, {});
  const run = await loading;
  const decode = inBatches({ most: batch, streams }, async (windows: Window[]) =>
    readAnswers(await run(writeRequest(windows)), shape),
  );

  const readBeam = ({ tokens, logProbs }: Beam, attention: Answer['attention']): Reading => {
    const end = tokens.indexOf(shape.eos_token_id);
    const pieces: Piece[] = [];
    for (let from = 0, to = 1; to <= (end < 0 ? tokens.length : end); to++) {
      const text = tokenizer.decode(tokens.slice(from, to), { clean_up_tokenization_spaces: false });
      if (text.endsWith('\uFFFD') && to - from < 2 * MOST_TOKENS_PER_CHARACTER) continue;
      const peaks = attention
        .slice(from, to)
        .flatMap((step) => step.map(({ frame, weight }) => ({ atMs: frame * FRAME_MS, weight })));
      pieces.push({ text: text.replaceAll('\uFFFD', ''), logProbs: logProbs.slice(from, to), peaks });
      from = to;
    }
    return { pieces, logProb: sum(logProbs), finished: end >= 0 };
  };

  return async ({ samples, language }) => {
    const { beams, best, attention, languages, noSpeechLogProb } = await decode({
      samples,
      language: shape.languages.indexOf(language),
    });
    const readings = beams.map((beam, index) => readBeam(beam, index === best ? attention : []));
    return {
      readings: [...readings.splice(best, 1), ...readings],
      languages: languages.map(({ index, logProb }) => ({
        code: shape.languages[index] ?? 'en',
        chance: Math.exp(logProb),
      })),
      noSpeechLogProb,
    };
  };
});
