import { StudioError } from '../../core/problem.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import type { readForModels } from '../audio/read.ts';
import type { Project } from '../project/project.ts';
import { stampOf } from '../project/scan.ts';

/** Refuses a file that changed after it was hashed: its words would be filed under other audio's hash. */
export async function readTake(project: Project, record: TakeRecord): ReturnType<typeof readForModels> {
  const reader = await import('../audio/read.ts');
  const file = project.audioFile(record);
  const audio = await reader.readForModels(file);
  if (stampOf(file.path) === record.stamp) return audio;
  throw new StudioError({
    code: 'audio-changed',
    message: `${record.file} changed while Wordclock was working on it.`,
    fix: 'Let it finish copying, then try again.',
  });
}
