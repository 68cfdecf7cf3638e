import { resolve } from 'node:path';
import { z } from 'zod';
import type { Diagnosis } from '../../native-models/gpu/doctor.ts';
import { command, jobCommand } from '../command.ts';

// Imported when asked for: they bring in the archive readers and the engine.
const doctor = (): Promise<typeof import('../../native-models/gpu/doctor.ts')> =>
  import('../../native-models/gpu/doctor.ts');
const installer = (): Promise<typeof import('../../native-models/gpu/install.ts')> =>
  import('../../native-models/gpu/install.ts');

export const gpuCommands = {
  /** Quick: loads no model. */
  gpuStatus: command(z.object({}), async (): Promise<Diagnosis> => (await doctor()).diagnose(null)),

  checkGpu: jobCommand(z.object({}), async (_, { job }): Promise<Diagnosis> => (await doctor()).diagnose(job)),

  /** Ends with the same check, so that "installed" means that it ran. */
  installGpu: jobCommand(
    z.object({ from: z.string().min(1).optional() }),
    async ({ from }, { job }): Promise<Diagnosis> => {
      const [{ planCuda, diagnose }, { installFromFolder, installFromMakers }] = await Promise.all([
        doctor(),
        installer(),
      ]);
      const { system, major } = await planCuda();
      await (from ? installFromFolder(system, resolve(from), job) : installFromMakers(system, major, job));
      return diagnose(job);
    },
  ),

  removeGpu: jobCommand(z.object({}), async (): Promise<Diagnosis> => {
    await (await installer()).removeRuntime();
    return (await doctor()).diagnose(null);
  }),
};
