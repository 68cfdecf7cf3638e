import type { TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import type { ModelAudio } from '../audio/read.ts';
import type { Project } from '../project/project.ts';
import { guardAgainstChange, readUnchanged } from '../project/unchanged.ts';

/** The audio of each span of a take's file in turn. The file is opened once, however many there are. */
export async function* readSpans(project: Project, record: TakeRecord, spans: Span[]): AsyncGenerator<ModelAudio> {
  const { readSpansForModels } = await import('../audio/read.ts');
  const assertUnchanged = guardAgainstChange(project, record);
  for await (const audio of readSpansForModels(project.audioFile(record), spans)) {
    await assertUnchanged();
    yield audio;
  }
}

/** Its samples count from the start of the take. */
export async function readTake(project: Project, record: TakeRecord): Promise<ModelAudio> {
  const [part] = record.region ? await Array.fromAsync(readSpans(project, record, [record.region])) : [];
  if (part) return part;
  const { readForModels } = await import('../audio/read.ts');
  return readUnchanged(project, record, () => readForModels(project.audioFile(record)));
}
