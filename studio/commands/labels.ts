import { z } from 'zod';
import { LABEL_FORMATS } from '../../core/labels/label-text.ts';
import { MOST_LABEL_BYTES } from '../../core/labels/limits.ts';
import { StudioError } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import type { Peaks } from '../../db/regions.ts';
import { command } from '../command.ts';
import { levelsOf } from '../phases/levels.ts';
import type { Project } from '../project/project.ts';
import { regionCommands } from './regions.ts';

export type ImportedLabels = { takeId: number; regions: number; pointsLeftOut: number };

/** An audio file, relative to the project. */
const recordingInput = z.object({ recording: z.string() });

function takesIn(project: Project, recording: string): [Take, ...Take[]] {
  const [first, ...rest] = project.takes.filter((take) => take.file.normalize() === recording.normalize());
  if (first) return [first, ...rest];
  throw new StudioError({
    code: 'recording-unknown',
    message: `${recording} is not one of the project's audio files.`,
    fix: 'Give its path inside the project folder, such as day1/session.wav.',
  });
}

export const labelCommands = {
  levels: command(
    z.object({ takeId: z.int() }),
    ({ takeId }, { project }): Promise<Peaks> => levelsOf(project, { id: takeId }),
  ),

  /** Takes the text and not a path, so that a window can never have a file read for it. */
  importLabels: command(
    recordingInput.extend({ name: z.string(), text: z.string().max(MOST_LABEL_BYTES) }),
    async ({ recording, name, text }, context): Promise<ImportedLabels> => {
      const { readLabels } = await import('../../core/labels/read.ts');
      const [take] = takesIn(context.project, recording);
      const { durationMs } = await levelsOf(context.project, take);
      const { regions, pointsLeftOut } = readLabels(text, name, durationMs);
      const { takeId } = await regionCommands.setRegions.run({ takeId: take.id, regions }, context);
      return { takeId, regions: regions.length, pointsLeftOut };
    },
  ),

  exportLabels: command(
    recordingInput.extend({ format: z.enum(LABEL_FORMATS) }),
    async ({ recording, format }, { project }): Promise<string> => {
      const { writeLabels } = await import('../../core/labels/write.ts');
      const takes = takesIn(project, recording);
      if (takes[0].endMs > 0) return writeLabels(takes, format);
      throw new StudioError({
        code: 'take-untranscribed',
        message: `${recording} has not been transcribed, so it has no regions yet.`,
        fix: 'Transcribe it first.',
      });
    },
  ),
};
