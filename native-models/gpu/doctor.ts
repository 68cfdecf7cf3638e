/** Checks, in the order in which they must be put right, what Whisper needs to run on an NVIDIA card. */
import { existsSync } from 'node:fs';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { ALIGNER, describeModel, fetchWhisper, locateWhisper, MODEL_NAMES } from '../catalogue.ts';
import { hubFolder, isDownloaded } from '../hub.ts';
import { startListenersOn } from '../listeners.ts';
import type { System } from './archives.ts';
import { type Card, type CudaMajor, chooseCuda, findCard } from './card.ts';
import { missingLibraries } from './install.ts';
import { findCudaRuntime, runtimeFolder } from './runtime.ts';

/** A `note` is no fault: a machine without a card is simply a CPU machine. */
export type Finding = { state: 'good' | 'note' | 'fault'; message: string; fix: string | null };
export type Diagnosis = { findings: Finding[]; canInstall: boolean; isInstalled: boolean };

/** large-v3's 3.1 GB of fp16 weights, with the aligner and room for one window. An estimate: it has not been measured. */
const LARGE_MODEL_MIB = 6000;
const NO_CARD: Problem = {
  code: 'cuda-card',
  message: 'No NVIDIA driver was found, so Whisper runs on the CPU.',
  fix: "If this computer has an NVIDIA card, install NVIDIA's driver for it.",
};

const good = (message: string): Finding => ({ state: 'good', message, fix: null });
const fault = ({ message, fix }: Omit<Problem, 'code'>): Finding => ({ state: 'fault', message, fix });

/** What would be installed here. Throws when nothing can be. */
export async function planCuda(): Promise<{ system: System; card: Card; major: CudaMajor }> {
  const system = process.platform;
  if (process.arch !== 'x64' || (system !== 'linux' && system !== 'win32')) {
    throw new StudioError({
      code: 'cuda-card',
      message: 'CUDA needs Windows or Linux on x64, so Whisper runs on the CPU.',
      fix: 'Nothing needs installing.',
    });
  }
  const card = (await findCard()) ?? NO_CARD;
  if ('code' in card) throw new StudioError(card);
  const major = chooseCuda(card);
  if (typeof major !== 'number') throw new StudioError(major);
  return { system, card, major };
}

/** With a job, it ends by really running a model on the card, which may download the smallest. */
export async function diagnose(trial: Job | null): Promise<Diagnosis> {
  const isInstalled = existsSync(runtimeFolder());
  const findings: Finding[] = [];
  let canInstall = false;
  try {
    const { system, card, major } = await planCuda();
    canInstall = true;
    findings.push(good(`${card.name}, driver ${card.driver}, suits CUDA ${major}.`));
    if (card.freeMiB < LARGE_MODEL_MIB) {
      const message = `${card.freeMiB} of the card's ${card.totalMiB} MiB are free, and large-v3 needs about ${LARGE_MODEL_MIB}.`;
      findings.push({
        state: 'note',
        message,
        fix: 'Close other programs that use the card, or choose the turbo or small model.',
      });
    }
    const missing = missingLibraries(system, runtimeFolder());
    const runtime = findCudaRuntime();
    if (missing.length > 0) {
      const message = isInstalled
        ? `The CUDA libraries lack ${missing.join(', ')}.`
        : 'The CUDA libraries are not installed, so Whisper runs on the CPU.';
      findings.push(fault({ message, fix: 'Run "wordclock gpu install", or press Install in Settings.' }));
    } else if (!runtime)
      findings.push({
        state: 'note',
        message: 'WORDCLOCK_DEVICE=cpu keeps Whisper off the card.',
        fix: 'Unset it to use CUDA.',
      });
    else {
      findings.push(good(`The CUDA libraries are in ${runtime}.`));
      if (trial) findings.push(good(`Whisper ${await runOnCard(runtime, trial)} ran on CUDA.`));
    }
  } catch (error) {
    if (!(error instanceof StudioError) || trial?.signal.aborted) throw error;
    const isCpuMachine = error.problem.code === 'cuda-card' && !isInstalled;
    findings.push({ ...fault(error.problem), ...(isCpuMachine && { state: 'note' }) });
  }
  return { findings, canInstall, isInstalled };
}

/** The largest model at hand, since memory is among the things that can be wrong. */
async function runOnCard(runtime: string, job: Job): Promise<string> {
  const name = MODEL_NAMES.findLast((model) => describeModel(model).installed) ?? 'tiny';
  const whisperFolder = await fetchWhisper(locateWhisper(name), job);
  const alignerFolder = isDownloaded(ALIGNER) ? hubFolder(ALIGNER) : null;
  await (await startListenersOn(runtime, { name, whisperFolder, alignerFolder }, job)).close();
  return name;
}
