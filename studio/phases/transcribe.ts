import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { sourceKeyOf, type TakeRecord } from '../../core/takes/record.ts';
import { reuseTranscripts } from '../../db/transcripts.ts';
import { tryExclusiveLock } from '../../db/uploads.ts';
import { defaultModel } from '../../native-models/catalogue.ts';
import { problemOf } from '../problem-of.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { readTake } from './read-take.ts';
import { splitRepeats, splitSessions } from './split-recordings.ts';
import { type OnHeard, Transcriber } from './transcriber.ts';
import { currentRecords, outdatedRecords, satisfies, storedName, type Wanted } from './wanted.ts';

export type TranscribeReport = {
  transcribed: number;
  upToDate: number;
  engine: Transcriber['ranOn'];
  problems: Problem[];
};

type Options = Wanted & { force: boolean; onHeard?: OnHeard };

/** A run that is stopped in any way loses only the takes in flight. */
export async function transcribeTakes(project: Project, options: Options, job: Job): Promise<TranscribeReport> {
  // Two runs would hear the same takes in the same order, each at half the speed.
  const release = tryExclusiveLock(writablePath(project.store, 'transcribe.lock'), 0);
  if (!release) {
    throw new StudioError({
      code: 'transcribe-running',
      message: `${project.folder} is already being transcribed, from a window or a command line.`,
      fix: 'Wait for that to end. To share the work between machines, use "wordclock transcribe --shard".',
    });
  }
  try {
    return await transcribeDue(project, options, job);
  } finally {
    release();
  }
}

async function transcribeDue(project: Project, options: Options, job: Job): Promise<TranscribeReport> {
  const { model, language, force, onHeard } = options;
  if (!force && reuseTranscripts(project.database, { model: model && storedName(model), language })) project.reload();
  const transcriber = new Transcriber(project, { model: model ?? defaultModel(), language }, job, onHeard);
  const splitting = { transcriber, wanted: options, job };
  const isFresh = (record: TakeRecord): boolean => transcriber.heard.has(sourceKeyOf(record));
  const tried = new Set<number>();
  const due = (): TakeRecord[] =>
    (force ? currentRecords(project) : outdatedRecords(project, options)).filter(
      (record) => !tried.has(record.id) && !isFresh(record),
    );

  /** A file that failed before is read first, so that it alone does not cost every run the loading of a model. */
  async function isReadable(record: TakeRecord): Promise<boolean> {
    if (!record.problem) return true;
    const audio = await readTake(project, record).catch((error: unknown) => transcriber.fail(record, error));
    return audio !== undefined;
  }

  /** In rounds, because an unreadable retake puts the version before it back in use. */
  async function hearAll(): Promise<void> {
    for (let round = due(); round.length > 0; round = due()) {
      const batch: TakeRecord[] = [];
      const keys = new Set<string>();
      // A copy waits for the next round, by when it has the original's transcript or needs an error of its own.
      for (const record of round.filter((one) => !keys.has(sourceKeyOf(one)) && keys.add(sourceKeyOf(one)))) {
        tried.add(record.id);
        if (await isReadable(record)) batch.push(record);
      }
      await transcriber.hear(batch);
    }
  }

  try {
    for (const id of await splitSessions(project, splitting)) tried.add(id);
    await hearAll();
    await splitRepeats(project, splitting);
    await hearAll();
  } catch (error) {
    job.signal.throwIfAborted();
    transcriber.problems.push(problemOf(error));
  } finally {
    await transcriber.close();
  }
  const serves = satisfies(options);
  return {
    transcribed: currentRecords(project, isFresh).length,
    upToDate: currentRecords(project, (record) => !isFresh(record) && serves(record.hearing)).length,
    engine: transcriber.ranOn,
    problems: transcriber.problems,
  };
}
