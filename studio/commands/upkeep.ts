import { resolve } from 'node:path';
import { z } from 'zod';
import { command } from '../command.ts';

export const upkeepCommands = {
  /** Gives the file's path. With a project open, its counts are included. */
  saveDiagnostics: command(z.object({ folder: z.string().min(1) }), async ({ folder }, { studio }): Promise<string> => {
    const { saveDiagnostics } = await import('../diagnostics.ts');
    return saveDiagnostics(resolve(folder), studio.session?.project ?? null);
  }),
};
