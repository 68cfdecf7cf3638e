import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { homeFolder } from '../home.ts';

export const ADDON_FILE = 'sherpa-onnx.node';
/** The libraries must be of the same release as the sherpa-onnx-node package. A test holds the two together. */
export const SHERPA_VERSION = '2.0.3';

/** Named for the release, so that an update of the app never loads an older one's libraries. */
export const runtimeFolder = (): string => join(homeFolder('cuda'), `sherpa-onnx-${SHERPA_VERSION}`);

/** The installed CUDA libraries, unless `WORDCLOCK_DEVICE=cpu` says to leave the card alone. */
export function findCudaRuntime(): string | null {
  const isWanted = process.env.WORDCLOCK_DEVICE?.toLowerCase() !== 'cpu';
  return isWanted && existsSync(join(runtimeFolder(), ADDON_FILE)) ? runtimeFolder() : null;
}

/** NVIDIA's libraries open each other by bare name, and a loader reads its search path only as a process starts. */
export function cudaLaunch(runtime: string): { addon: string; env: NodeJS.ProcessEnv } {
  // Windows spells it `Path`, and a second entry in another case would be ignored.
  const path = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const variable = process.platform === 'win32' ? path : 'LD_LIBRARY_PATH';
  return {
    addon: join(runtime, ADDON_FILE),
    env: {
      [variable]: [runtime, process.env[variable]].filter(Boolean).join(delimiter),
      // On recent cards ONNX Runtime prefers cuDNN's attention, which plans anew for every length. Each step has another.
      ORT_ENABLE_CUDNN_FLASH_ATTENTION: '0',
    },
  };
}
