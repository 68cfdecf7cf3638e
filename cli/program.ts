import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { Command } from 'commander';
import type { RunReport } from '../studio/commands/phases.ts';
import type { InputOf } from '../studio/studio.ts';
import { addGpuCommands } from './gpu.ts';
import { addHandoffCommands } from './handoff.ts';
import { addLabelCommands } from './labels.ts';
import { addLiveCommands } from './live.ts';
import { type Call, reportProblem, withProject, withStudio } from './session.ts';
import { describeRun, describeStatus, print } from './summary.ts';
import { addUpkeepCommands } from './upkeep.ts';
import { addUploadCommands } from './upload.ts';
import { addVoiceCommands } from './voice.ts';

type RunInput = InputOf<'run'>;

export const program = new Command('wordclock')
  .description('Turns voice takes and a script into word-timed Roblox subtitles.')
  .showHelpAfterError();

function withModelOptions(command: Command): Command {
  return command
    .option('--model <name|folder>', 'tiny, base, small, turbo, large-v3, or a folder (default: by device)')
    .option('--language <code>', 'the language spoken, such as en (default: detected)')
    .option('--force', 'transcribe takes again even if they are up to date');
}

async function run(call: Call, input: RunInput): Promise<RunReport> {
  const report = await call('run', input);
  const matched = input.phases?.includes('match') ?? true;
  print([...describeRun(report), ...(matched ? describeStatus(await call('status', {})) : [])]);
  for (const problem of report.problems) reportProblem(problem);
  return report;
}

function addPhases(name: string, description: string, phases?: RunInput['phases']): Command {
  return program
    .command(`${name} <project>`)
    .description(description)
    .action((folder: string, options: RunInput) =>
      withProject(folder, async (call) => void (await run(call, { ...options, phases }))),
    );
}

withModelOptions(addPhases('run', 'read the script, transcribe, match and generate'));
addPhases('script', 'read the script', ['script']);
withModelOptions(addPhases('transcribe', 'transcribe new and changed takes', ['transcribe']));
addPhases('match', 'match takes to lines', ['match']);
addPhases('generate', 'write the modules and reports to out/', ['generate']);

program
  .command('status <project>')
  .description('say where every take stands')
  .option('--json', 'print every line, take, word and flag as JSON')
  .action((folder: string, { json }: { json?: boolean }) =>
    withProject(folder, async (call) => {
      const problems = await call('scan', {});
      const status = await call('status', {});
      if (json) console.log(JSON.stringify(status));
      else print(describeStatus(status));
      for (const { message } of [...problems, ...status.takes.flatMap((take) => take.problem ?? [])])
        console.error(message);
    }),
  );

withModelOptions(program.command('demo [folder]'))
  .description('copy the demo project to a folder (default: demo) and run it')
  .action((folder: string | undefined, options: RunInput) =>
    withStudio(async (call) => {
      const copy = await call('copyDemo', { folder });
      await call('open', { folder: copy });
      const { generate } = await run(call, options);
      const [example] = generate?.modules ?? [];
      if (!example) return;
      const path = join(copy, example.file);
      print(['', `${relative('.', path)}:`, '', await readFile(path, 'utf8')]);
    }),
  );

addLabelCommands(program);
addHandoffCommands(program);
addUploadCommands(program);
addLiveCommands(program);
addVoiceCommands(program);
addGpuCommands(program);
addUpkeepCommands(program);
