import { z } from 'zod';
import { jobCommand } from '../command.ts';
import type { TakesExport } from '../handoff/export-takes.ts';
import type { PaperworkExport } from '../handoff/paperwork.ts';

export const handoffCommands = {
  exportTakes: jobCommand(z.object({}), async (_input, { project, job }): Promise<TakesExport> => {
    return (await import('../handoff/export-takes.ts')).exportTakes(project, job);
  }),

  exportPaperwork: jobCommand(z.object({}), async (_input, { project, job }): Promise<PaperworkExport> => {
    return (await import('../handoff/paperwork.ts')).exportPaperwork(project, job);
  }),
};
