import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { type Shard, shardSchema } from '../core/shard.ts';
import type { RunReport } from '../studio/commands/phases.ts';
import type { InputOf } from '../studio/studio.ts';
import { VERSION } from '../studio/version.ts';
import { addGpuCommands } from './gpu.ts';
import { addHandoffCommands } from './handoff.ts';
import { addLabelCommands } from './labels.ts';
import { addLiveCommands } from './live.ts';
import { type Call, reportProblem, withProject, withStudio } from './session.ts';
import { describeBrief, describeRun, print } from './summary.ts';
import { addUpkeepCommands } from './upkeep.ts';
import { addUploadCommands } from './upload.ts';
import { addVoiceCommands } from './voice.ts';

type RunInput = InputOf<'run'>;

export const program = new Command('wordclock')
  .description('Turns voice takes and a script into word-timed Roblox subtitles.')
  .version(VERSION)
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
  print([...describeRun(report), ...(matched ? describeBrief(await call('brief', {})) : [])]);
  for (const problem of report.problems) reportProblem(problem);
  return report;
}

function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  const { data } = shardSchema.safeParse({ index: Number(index), count: Number(count) });
  if (data) return data;
  throw new InvalidArgumentError('Expected a part from 1 and the number of parts, up to 10000, such as 2/8.');
}

async function runShard(call: Call, input: InputOf<'transcribeShard'>): Promise<void> {
  const { file, problems, ...transcribe } = await call('transcribeShard', input);
  print([...describeRun({ transcribe, problems }), `When every shard has ended, "wordclock merge" takes in ${file}`]);
  for (const problem of problems) reportProblem(problem);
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
withModelOptions(program.command('transcribe <project>'))
  .description('transcribe new and changed takes')
  .option('--shard <I/N>', 'hear only part I of N, counted from 1, into a file for "wordclock merge"', parseShard)
  .option('--to <folder>', "where a shard's file goes (default: the project's .wordclock/shards)")
  .action((folder: string, { shard, to, ...options }: RunInput & { shard?: Shard; to?: string }, command: Command) => {
    if (shard) return withStudio((call) => runShard(call, { ...options, folder, shard, to }));
    if (to !== undefined) command.error('error: --to goes with --shard');
    return withProject(folder, async (call) => void (await run(call, { ...options, phases: ['transcribe'] })));
  });
addPhases('match', 'match takes to lines', ['match']);
addPhases('generate', 'write the modules and reports to out/', ['generate']);

program
  .command('status <project>')
  .description('say where every take stands')
  .option('--json', 'print every line, take, word and flag as JSON')
  .action((folder: string, { json }: { json?: boolean }) =>
    withStudio(async (call) => {
      await call('open', { folder, lazily: true });
      const problems = await call('scan', {});
      const brief = await call('brief', {});
      if (json) console.log(await call('statusJson', {}));
      else print(describeBrief(brief));
      for (const message of [...problems.map((problem) => problem.message), ...brief.problems]) console.error(message);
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
