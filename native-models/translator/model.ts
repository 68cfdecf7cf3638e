import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { fetchHubModel, type HubModel, hubFolder, isDownloaded } from '../hub.ts';

const QWEN_FILE = 'Qwen3-4B-Q4_K_M.gguf';
const QWEN: HubModel = { name: 'Qwen3-4B', repo: 'Qwen/Qwen3-4B-GGUF', files: [QWEN_FILE] };
const QWEN_BYTES = 2_497_280_256;

export type TranslatorModel = { name: string; path: string; downloadBytes: number };

/** `file` is a GGUF model of the user's, or null for the default. */
export function locateTranslator(file: string | null): TranslatorModel {
  if (file === null) {
    const downloadBytes = isDownloaded(QWEN) ? 0 : QWEN_BYTES;
    return { name: QWEN.name, path: join(hubFolder(QWEN), QWEN_FILE), downloadBytes };
  }
  if (statSync(file, { throwIfNoEntry: false })?.isFile())
    return { name: basename(file), path: file, downloadBytes: 0 };
  throw new StudioError({
    code: 'translator-unknown',
    message: `The translator ${file} is not a file.`,
    fix: `Name a chat model's .gguf file, or none for ${QWEN.name}.`,
  });
}

export async function fetchTranslator({ downloadBytes }: TranslatorModel, job: Job): Promise<void> {
  if (downloadBytes > 0) await fetchHubModel(QWEN, job);
}
