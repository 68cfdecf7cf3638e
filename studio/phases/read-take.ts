import { existsSync } from 'node:fs';
import { StudioError } from '../../core/problem.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import type { ModelAudio } from '../audio/read.ts';
import type { Project } from '../project/project.ts';
import { hashFile, stampOf } from '../project/scan.ts';

/**
 * Call it before reading a file, and what it returns afterwards. That refuses a file which changed after it was hashed,
 * since what was read would be filed under other audio's hash. One that was only copied or touched passes.
 */
export function guardAgainstChange(project: Project, record: TakeRecord): () => Promise<void> {
  const { path } = project.audioFile(record);
  // A missing file is left for the reader to name.
  const before = existsSync(path) ? stampOf(path) : null;
  let isSameAudio = before === record.stamp;
  return async () => {
    isSameAudio ||= (await hashFile(path)) === record.sourceHash;
    if (isSameAudio && stampOf(path) === before) return;
    throw new StudioError({
      code: 'audio-changed',
      message: `${record.file} changed while Wordclock was working on it.`,
      fix: 'Let it finish copying, then try again.',
    });
  };
}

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
  const assertUnchanged = guardAgainstChange(project, record);
  const audio = await readForModels(project.audioFile(record));
  await assertUnchanged();
  return audio;
}
