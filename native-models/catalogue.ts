import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { StudioError } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import type { Device } from '../core/transcript.ts';
import { findCudaRuntime } from './gpu/runtime.ts';
import { fetchHubModel, type HubModel, isDownloaded } from './hub.ts';

const MB = 1_000_000;
const WHISPER_MODELS = {
  tiny: { repo: 'openai/whisper-tiny', bytes: 154 * MB },
  base: { repo: 'openai/whisper-base', bytes: 293 * MB },
  small: { repo: 'openai/whisper-small', bytes: 970 * MB },
  medium: { repo: 'openai/whisper-medium', bytes: 3058 * MB },
  turbo: { repo: 'openai/whisper-large-v3-turbo', bytes: 1621 * MB },
  'large-v3': { repo: 'openai/whisper-large-v3', bytes: 3090 * MB },
};
const WHISPER_FILES = ['config.json', 'generation_config.json', 'tokenizer.json', 'model.safetensors'];

export const MODEL_NAMES: readonly string[] = Object.keys(WHISPER_MODELS);

export const ALIGNER: HubModel = {
  name: 'the aligner',
  repo: 'facebook/wav2vec2-base-960h',
  files: ['model.safetensors'],
};
const ALIGNER_BYTES = 378 * MB;

/** In the order of Whisper's language tokens. Only large-v3 and turbo know the last, Cantonese. */
export const WHISPER_LANGUAGES: readonly string[] = `
  en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur hr bg
  lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si km sn yo so
  af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt haw ln ha ba jw su yue`
  .trim()
  .split(/\s+/);

export type WhisperSource = { name: string } & ({ hub: HubModel; bytes: number } | { folder: string });

/** The device that will be asked for. Each transcript names the one that really ran. */
export const expectedDevice = (): Device => (findCudaRuntime() ? 'cuda' : 'cpu');

export const defaultModel = (): string => (expectedDevice() === 'cuda' ? 'large-v3' : 'small');

/** `downloadBytes` counts Whisper and the aligner, to the nearest megabyte. */
export function describeModel(nameOrFolder: string): { name: string; downloadBytes: number; installed: boolean } {
  const source = locateWhisper(nameOrFolder);
  const whisperBytes = 'hub' in source && !isDownloaded(source.hub) ? source.bytes : 0;
  const downloadBytes = whisperBytes + (isDownloaded(ALIGNER) ? 0 : ALIGNER_BYTES);
  return { name: source.name, downloadBytes, installed: downloadBytes === 0 };
}

/** Returns the folder that holds the model, downloading it if need be. */
export const fetchWhisper = async (source: WhisperSource, job: Job): Promise<string> =>
  'hub' in source ? fetchHubModel(source.hub, job) : source.folder;

export function locateWhisper(nameOrFolder: string): WhisperSource {
  const [name, known] = Object.entries(WHISPER_MODELS).find(([key]) => key === nameOrFolder.toLowerCase()) ?? [];
  if (name && known) return { name, hub: { name, repo: known.repo, files: WHISPER_FILES }, bytes: known.bytes };
  const folder = resolve(nameOrFolder);
  const missing = WHISPER_FILES.filter((file) => !existsSync(join(folder, file)));
  if (missing.length === 0) return { name: basename(folder), folder };
  throw new StudioError({
    code: 'model-unknown',
    message: existsSync(folder)
      ? `${folder} is not a Whisper model: it has no ${missing.join(', ')}.`
      : `There is no model called "${nameOrFolder}", and no such folder.`,
    fix: `Choose one of ${MODEL_NAMES.join(', ')}, or a folder that holds ${WHISPER_FILES.join(', ')}.`,
  });
}
