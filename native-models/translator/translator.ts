import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import type { TranslationRequest } from '../../core/booth/translation.ts';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { megabytes } from '../../core/progress-text.ts';
import { Supervisor } from '../supervisor.ts';
import type { TranslatorModel } from './model.ts';
import type { TranslatorSetup } from './worker.ts';

export type Translator = {
  /** One at a time. An error with the code `worker-failed` means that no later line can succeed. */
  translate: (request: TranslationRequest) => Promise<string>;
  close: () => Promise<void>;
};

const ANSWER_TIMEOUT_MS = 30_000;
/**
 * Half the cores, leaving the rest to Whisper. Even on two: llama.cpp's threads spin while they wait for each other, and
 * beside Whisper two of them took over twice as long as one.
 */
const THREADS = Math.min(6, Math.max(1, Math.floor(availableParallelism() / 2)));

/** Never downloads. Cancelling the job stops the translator. */
export async function startTranslator(model: TranslatorModel, job: Job): Promise<Translator> {
  if (model.downloadBytes > 0) {
    throw new StudioError({
      code: 'translator-missing',
      message: `The translator, ${model.name}, is not on this computer.`,
      fix: `Download it (${megabytes(model.downloadBytes)}) from the Booth.`,
    });
  }
  const supervisor = new Supervisor<TranslatorSetup, TranslationRequest, string>({
    role: 'translation',
    entry: new URL(`./worker${extname(import.meta.url)}`, import.meta.url),
    setup: { modelPath: model.path, threads: THREADS },
    announce: job.announce,
    signal: job.signal,
  });
  try {
    await supervisor.ready();
  } catch (cause) {
    await supervisor.close();
    if (!(cause instanceof StudioError)) throw cause;
    const fix = "Check that it is a chat model's whole .gguf file, and that there is memory for it.";
    const message = `${model.path} could not be loaded. ${cause.message}`;
    throw new StudioError({ code: 'worker-failed', message, fix }, { cause });
  }
  return { translate: (request) => supervisor.ask(request, ANSWER_TIMEOUT_MS), close: () => supervisor.close() };
}
