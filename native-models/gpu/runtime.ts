import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../home.ts';

/** The folder of sherpa-onnx's CUDA libraries, if there is one. */
export function findCudaRuntime(): string | null {
  const folder = join(homeFolder('cuda'), 'runtime');
  return existsSync(folder) ? folder : null;
}
