import { createRequire } from 'node:module';
import { serve } from '../serve.ts';

export type Rendering = { samples: Float32Array; sampleRateHz: number };

/** A recording to clone, with its words as they were written and as IPA. */
export type Reference = Rendering & { text: string; ipa: string };

export type SynthesisSetup = {
  folder: string;
  /** sherpa-onnx's settings for the kind of model, with file names inside `folder`. */
  model: object;
  threads: number;
  speakerId: number;
  reference: Reference | null;
};
export type SynthesisRequest = { sentence: string; speed: number };

/** The part of sherpa-onnx-node that is used. It ships no types. */
type Tts = { generateAsync(request: object): Promise<{ samples: Float32Array; sampleRate: number }> };
type Sherpa = { OfflineTts: { createAsync(config: object): Promise<Tts> } };

/** Without a pause to start from, Piper's voices often swallow a first consonant: "boil" is heard as "oil". */
const RUN_UP = ', ';

serve<SynthesisSetup, SynthesisRequest, Rendering>(async ({ folder, model, threads, speakerId, reference }) => {
  const sherpa: Sherpa = createRequire(import.meta.url)('sherpa-onnx-node');
  // Bare names keep sherpa-onnx clear of paths that Windows' narrow file functions cannot spell.
  process.chdir(folder);
  const tts = await sherpa.OfflineTts.createAsync({ model: { ...model, numThreads: threads, provider: 'cpu' } });

  const inputOf = (sentence: string): object =>
    reference
      ? {
          // The first list is read as the reference's words.
          tokens: [[...reference.ipa], [...sentence]],
          referenceAudio: reference.samples,
          referenceSampleRate: reference.sampleRateHz,
          referenceText: reference.text,
          // Otherwise each clause is rendered alone.
          extra: { min_words_in_sentence: sentence.length },
        }
      : { sid: speakerId, phonemeCodepoints: [Array.from(RUN_UP + sentence, (symbol) => symbol.codePointAt(0))] };

  return async ({ sentence, speed }) => {
    const { samples, sampleRate } = await tts.generateAsync({
      text: sentence,
      enableExternalBuffer: false,
      // By default it shortens every pause to a fifth.
      generationConfig: { ...inputOf(sentence), speed, silenceScale: 1 },
    });
    if (samples.length === 0) throw new Error('the voice made no sound');
    return { samples, sampleRateHz: sampleRate };
  };
});
