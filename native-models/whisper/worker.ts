import { createRequire } from 'node:module';
import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { FRAME_MS } from '../../core/hearing/acoustics.ts';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import { sum } from '../../core/hearing/linear.ts';
import type { Piece, Reading, WhisperResult } from '../../core/hearing/reading.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { serve } from '../serve.ts';
import { readModelJson, readShape } from './shape.ts';
import { type Beam, CPU_SETTINGS_FILE, MESSAGE_ROOM, type Message, readMessage } from './sherpa-adapter.ts';

export type WhisperSetup = {
  modelFolder: string;
  graphFolder: string;
  threads: number;
  /** A copy of sherpa-onnx's addon that lies beside the CUDA libraries, or null for the CPU. */
  cudaAddon: string | null;
};
export type WhisperRequest = { samples: Float32Array; language: string };

/** The part of sherpa-onnx-node that is used. It ships no types. */
type Stream = {
  setOption(key: string, value: string): void;
  acceptWaveform(wave: { samples: Float32Array; sampleRate: number }): void;
};
type Recognizer = { createStream(): Stream; decodeAsync(stream: Stream): Promise<{ tokens: string[] }> };
type Sherpa = { OfflineRecognizer: { createAsync(config: object): Promise<Recognizer> } };

/** Real silence after the audio. The encoder's sampled padding is too coarse to follow the last word directly. */
const TAIL_MS = 500;
/** No character spans more tokens than it has bytes. */
const MOST_TOKENS_PER_CHARACTER = 4;

serve<WhisperSetup, WhisperRequest, WhisperResult>(async ({ modelFolder, graphFolder, threads, cudaAddon }) => {
  const shape = readShape(modelFolder);
  // Loaders reuse a library that is already open under the same name, so the package then binds to the CUDA build.
  if (cudaAddon) process.dlopen({ exports: {} }, cudaAddon);
  const sherpa: Sherpa = createRequire(import.meta.url)('sherpa-onnx-node');
  // Bare names keep sherpa-onnx clear of paths that Windows' narrow file functions cannot spell.
  process.chdir(graphFolder);
  const loading = sherpa.OfflineRecognizer.createAsync({
    modelConfig: {
      whisper: { encoder: 'encoder.onnx', decoder: 'decoder.onnx', task: 'transcribe', tailPaddings: 1 },
      tokens: 'tokens.txt',
      modelType: 'whisper',
      numThreads: threads,
      provider: cudaAddon ? 'cuda' : `cpu:${CPU_SETTINGS_FILE}`,
    },
  });
  const vocabulary = readModelJson(modelFolder, 'tokenizer.json', z.looseObject({ model: z.looseObject({}) }));
  // The merges are for encoding only, and are most of the tokenizer's memory.
  const tokenizer = new Tokenizer({ ...vocabulary, model: { ...vocabulary.model, merges: [] } }, {});
  const recognizer = await loading;

  const readBeam = ({ tokens, logProbs }: Beam, attention: Message['attention']): Reading => {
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
    const padded = new Float32Array(samples.length + TAIL_MS * SAMPLES_PER_MS);
    padded.set(samples);
    const stream = recognizer.createStream();
    stream.setOption('language', language);
    stream.setOption('max_tokens_per_second', String(MESSAGE_ROOM));
    stream.acceptWaveform({ samples: padded, sampleRate: MODEL_SAMPLE_RATE_HZ });
    const { beams, best, attention, languages, noSpeechLogProb } = readMessage(
      (await recognizer.decodeAsync(stream)).tokens,
    );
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
