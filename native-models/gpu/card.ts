import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Problem } from '../../core/problem.ts';
import { UPDATE_DRIVER } from './explain.ts';

export type Card = { name: string; driver: string; totalMiB: number; freeMiB: number; capability: number };
export type CudaMajor = 12 | 13;

/** From NVIDIA's release notes. CUDA 13 dropped everything before Turing, and cuDNN 9 everything before Maxwell. */
const NEEDS = { 13: { driver: 580, capability: 7.5 }, 12: { driver: 528, capability: 5 } };
/** Blackwell cards have no kernels in the CUDA 12 build. */
const NEEDS_13_FROM_CAPABILITY = 10;
const QUERY = ['--query-gpu=name,driver_version,memory.total,memory.free,compute_cap', '--format=csv,noheader,nounits'];
const QUERY_TIMEOUT_MS = 15_000;

/** The first NVIDIA card, null when there is no driver at all, or what the driver said when it failed. */
export async function findCard(): Promise<Card | Problem | null> {
  try {
    return parseCard(
      (await promisify(execFile)('nvidia-smi', QUERY, { timeout: QUERY_TIMEOUT_MS, windowsHide: true })).stdout,
    );
  } catch (error) {
    const { code, stdout, stderr, message } = error as NodeJS.ErrnoException & { stdout?: string; stderr?: string };
    if (code === 'ENOENT') return null;
    const said = (stdout || stderr || message).trim().split('\n')[0];
    return { code: 'cuda-driver', message: `The NVIDIA driver does not answer: ${said}`, fix: UPDATE_DRIVER };
  }
}

/** None, if the driver will not say. */
export async function freeCardMiB(): Promise<number> {
  const card = await findCard();
  return card && 'freeMiB' in card ? card.freeMiB : 0;
}

export function parseCard(listing: string): Card {
  const [name = '', driver = '', total, free, capability] = listing.trim().split('\n')[0]?.split(/,\s*/) ?? [];
  return { name, driver, totalMiB: Number(total), freeMiB: Number(free), capability: Number(capability) };
}

export function chooseCuda({ name, driver, capability }: Card): CudaMajor | Problem {
  const suited = ([13, 12] as const).filter(
    (major) => capability >= NEEDS[major].capability && (major === 13 || capability < NEEDS_13_FROM_CAPABILITY),
  );
  const oldest = suited.at(-1);
  if (!oldest)
    return {
      code: 'cuda-card',
      message: `The ${name} is too old for CUDA 12.`,
      fix: 'Use the CPU, with the small model.',
    };
  const tooOld = `The ${name} needs driver ${NEEDS[oldest].driver} or later, and has ${driver}.`;
  return (
    suited.find((major) => Number.parseInt(driver, 10) >= NEEDS[major].driver) ?? {
      code: 'cuda-driver',
      message: tooOld,
      fix: UPDATE_DRIVER,
    }
  );
}
