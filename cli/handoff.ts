import type { Command } from 'commander';
import { describePaperwork, describeTakesExport } from '../core/handoff/summary.ts';
import { type Call, reportProblem, withProject } from './session.ts';
import { print } from './summary.ts';

/** Reads the script and the folder again first, so that a rewritten line or a deleted file is seen. */
const afresh =
  (work: (call: Call) => Promise<void>) =>
  (folder: string): Promise<void> =>
    withProject(folder, async (call) => {
      const { problems } = await call('run', { phases: ['script', 'match'] });
      for (const problem of problems) if (problem.code !== 'script-missing') reportProblem(problem);
      await work(call);
    });

export function addHandoffCommands(program: Command): void {
  program
    .command('export-takes <project>')
    .description("write each line's chosen take to out/takes/, named by the line")
    .action(
      afresh(async (call) => {
        const result = await call('exportTakes', {});
        print([describeTakesExport(result)]);
        for (const problem of result.problems) reportProblem(problem);
      }),
    );

  program
    .command('paperwork <project>')
    .description('write a pickup sheet for each actor and the as-recorded script to out/paperwork/')
    .action(
      afresh(async (call) => {
        const result = await call('exportPaperwork', {});
        print([describePaperwork(result), ...result.files.map((file) => `  ${file}`)]);
        for (const problem of result.problems) reportProblem(problem);
      }),
    );
}
