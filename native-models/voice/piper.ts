import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, copyFile, mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import onnxProto from 'onnx-proto';
import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { draftPath } from '../draft.ts';
import { homeFolder } from '../home.ts';
import { fetchHubModel } from '../hub.ts';

const HUB_NAME = /^(([a-z]{2,3})_[A-Z]{2})-(\w[\p{L}\w]*)-(x_low|low|medium|high)$/u;

const configSchema = z.object({
  audio: z.object({ sample_rate: z.int().positive() }),
  espeak: z.object({ voice: z.string().regex(/^\w[\w/+-]*$/) }),
  inference: z.object({ noise_scale: z.number(), length_scale: z.number(), noise_w: z.number() }),
  phoneme_type: z.literal('espeak').optional(),
  phoneme_id_map: z.record(z.string(), z.tuple([z.int()])),
  num_speakers: z.int().positive(),
});

export type PiperVoice = { folder: string; config: z.infer<typeof configSchema> };

const unknownVoice = (message: string, cause?: unknown): StudioError =>
  new StudioError(
    {
      code: 'voice-unknown',
      message,
      fix: "Give a Piper voice's name, such as en_US-john-medium, or an .onnx file with its .onnx.json beside it.",
    },
    { cause },
  );

async function locate(nameOrFile: string, base: string, job: Job): Promise<string> {
  const [, locale, family, name, quality] = HUB_NAME.exec(nameOrFile) ?? [];
  if (!locale) return resolve(base, nameOrFile);
  const file = `${family}/${locale}/${name}/${quality}/${nameOrFile}.onnx`;
  const model = { name: `the voice ${nameOrFile}`, repo: 'rhasspy/piper-voices', files: [file, `${file}.json`] };
  return join(await fetchHubModel(model, job), file);
}

/** Downloads the voice if need be, and keeps a copy with the metadata and token list that sherpa-onnx asks for. */
export async function preparePiper(nameOrFile: string, base: string, job: Job): Promise<PiperVoice> {
  const path = await locate(nameOrFile, base, job);
  if (!existsSync(path) || !existsSync(`${path}.json`)) throw unknownVoice(`There is no voice "${nameOrFile}".`);
  const config = await readFile(`${path}.json`)
    .then((bytes) => configSchema.parse(JSON.parse(new TextDecoder().decode(bytes))))
    .catch((cause: unknown) => {
      throw unknownVoice(`${path}.json does not describe a Piper voice.`, cause);
    });
  const { size, mtimeMs } = await stat(path);
  const folder = join(
    homeFolder('graphs'),
    `piper-${hash('sha256', JSON.stringify([path, size, mtimeMs, config])).slice(0, 16)}`,
  );
  if (existsSync(folder)) return { folder, config };

  const draft = draftPath(folder);
  try {
    await mkdir(draft, { recursive: true });
    const metadata = {
      model_type: 'vits',
      comment: 'piper',
      language: config.espeak.voice,
      voice: config.espeak.voice,
      n_speakers: config.num_speakers,
      sample_rate: config.audio.sample_rate,
    };
    const metadataProps = Object.entries(metadata).map(([key, value]) => ({ key, value: String(value) }));
    await copyFile(path, join(draft, 'model.onnx'));
    // Protocol buffers that follow one another are read as one, so the model need not be parsed.
    await appendFile(join(draft, 'model.onnx'), onnxProto.onnx.ModelProto.encode({ metadataProps }).finish(), {
      flush: true,
    });
    const tokens = Object.entries(config.phoneme_id_map).filter(([symbol]) => [...symbol].length === 1);
    await writeFile(join(draft, 'tokens.txt'), tokens.map(([symbol, [id]]) => `${symbol} ${id}\n`).join(''), {
      flush: true,
    });
    await rename(draft, folder);
  } catch (error) {
    // Another process may have finished the same copy first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return { folder, config };
}
