import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';

const Config = z.object({
  model_type: z.literal('whisper'),
  d_model: z.int().positive(),
  num_mel_bins: z.union([z.literal(80), z.literal(128)]),
  vocab_size: z
    .int()
    .positive()
    .max(2 ** 20),
  encoder_layers: z.int().positive().max(128),
  decoder_layers: z.int().positive().max(128),
  encoder_attention_heads: z.int().positive(),
  decoder_attention_heads: z.int().positive(),
});
const Generation = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.union([z.int(), z.tuple([z.int()]).transform(([id]) => id)]),
  no_timestamps_token_id: z.int(),
  lang_to_id: z.record(z.string(), z.int()).nullish(),
  task_to_id: z.object({ transcribe: z.int() }).nullish(),
  suppress_tokens: z.array(z.int()).nullish(),
  alignment_heads: z.array(z.tuple([z.int(), z.int()])).nullish(),
});

export type WhisperShape = z.infer<typeof Config> &
  z.infer<typeof Generation> & {
    /** In token order, straight after the start token. Only `en` for an English-only model. */
    languages: string[];
  };

export const headSize = (shape: WhisperShape): number => shape.d_model / shape.decoder_attention_heads;

export function readModelJson<Parsed>(folder: string, file: string, schema: z.ZodType<Parsed>): Parsed {
  try {
    return schema.parse(JSON.parse(readFileSync(join(folder, file), 'utf8')));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const reason = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
    const message = `${join(folder, file)} does not describe a Whisper model (${reason}).`;
    const fix = 'Use a folder saved by the Transformers library from one of the openai/whisper models.';
    throw new StudioError({ code: 'model-damaged', message, fix }, { cause: error });
  }
}

export function readShape(folder: string): WhisperShape {
  const config = readModelJson(folder, 'config.json', Config);
  const generation = readModelJson(folder, 'generation_config.json', Generation);
  const languages = Object.entries(generation.lang_to_id ?? { '<|en|>': 0 })
    .sort(([, a], [, b]) => a - b)
    .map(([token]) => token.slice(2, -2));
  return { ...config, ...generation, languages };
}
