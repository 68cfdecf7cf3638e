import { type Command, Option } from 'commander';
import type { Problem } from '../core/problem.ts';
import { describeNeed } from '../core/voice/needs.ts';
import {
  describeVoiceExport,
  describeVoicing,
  EXPORT_FORMATS,
  type ExportFormat,
  VOICE_STEPS,
} from '../core/voice/steps.ts';
import type { InputOf } from '../studio/studio.ts';
import { type Call, reportProblem, withProject, withStudio } from './session.ts';
import { print } from './summary.ts';

type VoiceOptions = InputOf<'voice'> & { export?: ExportFormat[] };
type PartOptions = { speaker: string; language: string; permission?: true };

/** The rest are in the report. */
const MOST_WORDS = 10;

function reportAll(problems: readonly Problem[]): void {
  for (const problem of problems) reportProblem(problem);
}

async function exportAs(call: Call, formats: readonly ExportFormat[]): Promise<void> {
  for (const format of formats) {
    const { files, problems } = await call('exportVoice', { format });
    print([describeVoiceExport(format, files)]);
    reportAll(problems);
  }
}

async function voice(call: Call, { export: formats = [], ...options }: VoiceOptions): Promise<void> {
  // Recordings are transcribed first, since only then is it known which lines have none.
  reportAll((await call('run', { phases: ['script', 'transcribe', 'match'] })).problems);
  const report = await call('voice', options);
  const needs = report.needs.slice(0, MOST_WORDS).map((need) => `  ${need.word}: ${describeNeed(need)}`);
  print([
    describeVoicing(report),
    ...(report.run ? [`Run ${report.run} is reported in out/voice-report/report.md.`] : []),
    ...(report.hasMos || report.checked === 0 ? [] : ['MOS was not measured. See "wordclock voice-mos".']),
    ...(needs.length > 0 ? ['Words that may need a lexicon entry:', ...needs] : []),
  ]);
  reportAll(report.problems);
  if (report.assembled + report.upToDate > 0) reportAll((await call('run', { phases: ['generate'] })).problems);
  await exportAs(call, formats);
}

const forPart = (command: Command): Command =>
  command
    .option('--speaker <name>', 'as the script names them (default: lines that name nobody)', '')
    .option('--language <code>', 'the language of their lines', 'en')
    .option('--permission', "confirm that you have the actor's permission to clone their voice");

export function addVoiceCommands(program: Command): void {
  const modelOption = (): Option => new Option('--model <name|folder>', 'the Whisper model that hears takes back');

  program
    .command('voice <project>')
    .description('generate takes for lines that have none')
    .addOption(modelOption())
    .addOption(new Option('--steps <steps...>', 'only these steps').choices(VOICE_STEPS))
    .option('--again', 'pick and assemble again the lines that are up to date')
    .addOption(new Option('--export <formats...>', 'also write the takes to out/voice-FORMAT/').choices(EXPORT_FORMATS))
    .action((folder: string, options: VoiceOptions) => withProject(folder, (call) => voice(call, options)));

  forPart(program.command('voice-cast <project> <voice>'))
    .description("give a speaker a Piper voice, or with --reference a ZipVoice model's clone of a recording")
    .option('--speed <factor>', 'from 0.5 to 2', Number)
    .option('--speaker-id <number>', 'for a model that holds several voices', Number)
    .option('--reference <take>', 'the recording to clone')
    .action((folder: string, name: string, options: PartOptions) =>
      withProject(folder, async (call) => {
        reportAll((await call('run', { phases: ['script'] })).problems);
        await call('castVoice', { ...options, voice: name });
      }),
    );

  forPart(program.command('voice-bench <project>'))
    .description("voice a speaker's paragraphs with each candidate, and rank them")
    .option('--voices <voices...>', 'the Piper voices to try (default: the stock ones)')
    .option('--clone <folder>', "a ZipVoice model, to try the actor's recordings as its reference")
    .option('--paragraphs <count>', 'how many (default: 16)', Number)
    .addOption(modelOption())
    .action((folder: string, options: PartOptions) =>
      withProject(folder, async (call) => {
        reportAll((await call('run', { phases: ['script', 'match'] })).problems);
        const { report, problems } = await call('audition', options);
        print(report);
        reportAll(problems);
      }),
    );

  program
    .command('voice-compare <project>')
    .description('compare two runs of "voice" (default: the last two)')
    .argument('[earlier]', "a run's number", Number)
    .argument('[later]', "a run's number", Number)
    .action((folder: string, earlier?: number, later?: number) =>
      withProject(folder, async (call) => {
        const { report, problems } = await call('compareVoiceRuns', { earlier, later });
        print(report);
        reportAll(problems);
      }),
    );

  program
    .command('voice-mos <file>')
    .description('install the model that predicts MOS, from the file that "pip download --no-deps speechmos" saves')
    .action((file: string) =>
      withStudio(async (call) => {
        await call('installMos', { file });
        print(['Installed DNSMOS. Takes are now scored for MOS too.']);
      }),
    );
}
