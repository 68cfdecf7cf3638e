import type { Command } from 'commander';
import { StudioError } from '../core/problem.ts';
import { counted } from '../core/progress-text.ts';
import { reportProblem, withProject, withStudio } from './session.ts';
import { print } from './summary.ts';

export function addUpkeepCommands(program: Command): void {
  program
    .command('merge <project> [results...]')
    .description('take in what "transcribe --shard" wrote: files or folders (default: .wordclock/shards)')
    .action((folder: string, places: string[]) =>
      withProject(folder, async (call) => {
        const { files, added, known, cutShort, problems } = await call('mergeShards', { places });
        print([
          `Merged ${counted(added, 'transcript')} from ${counted(files, 'file')}; ${known} were there already.`,
          ...(cutShort > 0 ? [`Left out ${counted(cutShort, 'result')} that a stopped shard had not finished.`] : []),
          '"wordclock run" transcribes whatever is left, then matches and generates.',
        ]);
        for (const problem of problems) reportProblem(problem);
      }),
    );

  program
    .command('diagnostics [project]')
    .description('save logs and counts for a bug report, without keys, dialogue or file names')
    .option('--to <folder>', 'where to save the zip file', '.')
    .action((project: string | undefined, { to }: { to: string }) =>
      withStudio(async (call) => {
        try {
          if (project !== undefined) await call('open', { folder: project });
        } catch (error) {
          // A project that does not open is just when the logs are wanted.
          if (!(error instanceof StudioError)) throw error;
          reportProblem(error.problem);
        }
        print([`Saved ${await call('saveDiagnostics', { folder: to })}`]);
      }),
    );
}
