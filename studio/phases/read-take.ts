import { StudioError } from '../../core/problem.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import type { ModelAudio } from '../audio/read.ts';
import type { Project } from '../project/project.ts';
import { stampOf } from '../project/scan.ts';

/** Refuses a file that changed after it was hashed: what was read would be filed under other audio's hash. */
export function assertUnchanged(project: Project, record: TakeRecord): void {
  if (stampOf(project.audioFile(record).path) === record.stamp) return;
  throw new StudioError({
    code: 'audio-changed',
    message: `${record.file} changed while Wordclock was working on it.`,
    fix: 'Let it finish copying, then try again.',
  });
}

/** The audio of each span of a take's file in turn. The file is opened once, however many there are. */
export async function* readSpans(project: Project, record: TakeRecord, spans: Span[]): AsyncGenerator<ModelAudio> {
  const { readSpansForModels } = await import('../audio/read.ts');
  for await (const audio of readSpansForModels(project.audioFile(record), spans)) {
    assertUnchanged(project, record);
    yield audio;
  }
}

/** Its samples count from the start of the take. */
export async function readTake(project: Project, record: TakeRecord): Promise<ModelAudio> {
  const [part] = record.region ? await Array.fromAsync(readSpans(project, record, [record.region])) : [];
  if (part) return part;
  const { readForModels } = await import('../audio/read.ts');
  const audio = await readForModels(project.audioFile(record));
  assertUnchanged(project, record);
  return audio;
}
