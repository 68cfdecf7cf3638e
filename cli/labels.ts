import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, normalize, relative, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { LABEL_FORMATS, type LabelFormat } from '../core/labels/label-text.ts';
import { labelsTooLarge, MOST_LABEL_BYTES } from '../core/labels/limits.ts';
import { StudioError } from '../core/problem.ts';
import { counted } from '../core/progress-text.ts';
import { problemOf } from '../studio/problem-of.ts';
import { withProject } from './session.ts';
import { print } from './summary.ts';

/** As the project knows it, whether it was typed from inside the project or completed by the shell from here. */
function nameIn(folder: string, recording: string): string {
  const fromProject = relative(folder, recording);
  const isInside = fromProject.split(sep)[0] !== '..' && !isAbsolute(fromProject);
  return (isInside ? fromProject : normalize(recording)).replaceAll(sep, '/');
}

async function readLabelFile(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MOST_LABEL_BYTES) throw labelsTooLarge(path);
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    throw new StudioError(problemOf(error, path), { cause: error });
  }
}

export function addLabelCommands(program: Command): void {
  const labels = program.command('labels').description("exchange a long recording's cuts with Audacity or REAPER");
  labels
    .command('import <project> <recording> <file>')
    .description("replace the recording's cuts with Audacity's labels or REAPER's region list")
    .action((folder: string, recording: string, file: string) =>
      withProject(folder, async (call) => {
        const text = await readLabelFile(file);
        await call('scan', {});
        const imported = await call('importLabels', { recording: nameIn(folder, recording), name: file, text });
        print([
          `${recording} is cut into ${counted(imported.regions, 'region')}. "wordclock run" transcribes the new ones.`,
          ...(imported.pointsLeftOut > 0 ? [`Left out ${counted(imported.pointsLeftOut, 'point marker')}.`] : []),
        ]);
      }),
    );
  labels
    .command('export <project> <recording>')
    .description("print the recording's cuts")
    .addOption(new Option('--format <format>').choices(LABEL_FORMATS).default('audacity'))
    .action((folder: string, recording: string, { format }: { format: LabelFormat }) =>
      withProject(folder, async (call) => {
        await call('scan', {});
        process.stdout.write(await call('exportLabels', { recording: nameIn(folder, recording), format }));
      }),
    );
}
