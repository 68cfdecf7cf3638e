import pLimit from 'p-limit';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import type { Device } from '../../core/transcript.ts';
import { inTransaction } from '../../db/database.ts';
import { saveTakeProblem } from '../../db/takes.ts';
import { addTranscript, loadHearings, reuseTranscripts } from '../../db/transcripts.ts';
import { defaultModel } from '../../native-models/catalogue.ts';
import type { Engine } from '../../native-models/engine.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { readTake } from './read-take.ts';
import { currentRecords, outdatedRecords, storedName, type Wanted } from './wanted.ts';

export type TranscribeReport = {
  transcribed: number;
  upToDate: number;
  /** Null when no model had to be loaded. */
  engine: { model: string; device: Device } | null;
  problems: Problem[];
};

/** Each transcript is committed as it arrives, so a run that is stopped in any way loses only the takes in flight. */
export async function transcribeTakes(
  project: Project,
  options: Wanted & { force: boolean },
  job: Job,
): Promise<TranscribeReport> {
  const model = options.model ?? defaultModel();
  const stored = { model: options.model && storedName(model), language: options.language };
  if (!options.force && reuseTranscripts(project.database, stored)) project.reload();
  const due = (): TakeRecord[] => (options.force ? currentRecords(project) : outdatedRecords(project, options));
  const upToDate = currentRecords(project).length - due().length;
  const report: TranscribeReport = { transcribed: 0, upToDate, engine: null, problems: [] };

  function fail(record: TakeRecord, error: unknown): void {
    job.signal.throwIfAborted();
    const cause = problemOf(error, record.file);
    if (cause.code === 'worker-failed' || cause.code === 'database-unusable') throw new StudioError(cause);
    const problem = cause.message.includes(record.file)
      ? cause
      : { ...cause, message: `${record.file}: ${cause.message}` };
    report.problems.push(problem);
    saveTakeProblem(project.database, record.id, problem);
    project.revise(({ id }) => (id === record.id ? { problem } : null));
  }

  const tried = new Set<number>();
  /** A file that failed before is read first, so that it alone does not cost every run the loading of a model. */
  async function nextBatch(): Promise<TakeRecord[]> {
    const batch: TakeRecord[] = [];
    for (const record of due().filter(({ id }) => !tried.has(id))) {
      tried.add(record.id);
      try {
        if (record.problem) await readTake(project, record);
        batch.push(record);
      } catch (error) {
        fail(record, error);
      }
    }
    return batch;
  }

  let engine: Engine | undefined;
  const stop = (): void => void engine?.close();
  job.signal.addEventListener('abort', stop);
  try {
    // More than once, because an unreadable retake puts the version before it back in use.
    while (due().some(({ id }) => !tried.has(id))) {
      const batch = await nextBatch();
      if (batch.length === 0) continue;
      engine ??= await loadEngine(project, { model, language: options.language }, job);
      report.engine = { model: storedName(model), device: engine.device };
      await transcribeBatch(project, batch, { engine, report, model: storedName(model), fail }, job);
    }
  } catch (error) {
    job.signal.throwIfAborted();
    report.problems.push(problemOf(error));
  } finally {
    job.signal.removeEventListener('abort', stop);
    await engine?.close();
  }
  return report;
}

async function loadEngine(
  project: Project,
  choice: { model: string; language: string | null },
  job: Job,
): Promise<Engine> {
  const { startEngine } = await import('../../native-models/engine.ts');
  const knownLanguages = currentRecords(project).flatMap(({ hearing }) =>
    hearing?.words.length ? hearing.language : [],
  );
  return startEngine({ ...choice, knownLanguages }, job);
}

type Run = {
  engine: Engine;
  model: string;
  report: TranscribeReport;
  fail: (record: TakeRecord, error: unknown) => void;
};

async function transcribeBatch(project: Project, batch: TakeRecord[], run: Run, job: Job): Promise<void> {
  const { engine, model, report } = run;
  const phase = `Transcribing with ${model} on ${engine.device === 'cuda' ? 'CUDA' : 'the CPU'}`;
  let done = 0;

  /** Equal audio under several names is heard once. */
  async function transcribe(copies: TakeRecord[]): Promise<void> {
    for (const [index, record] of copies.entries()) {
      try {
        const { samples, ...format } = await readTake(project, record);
        const transcript = await engine.transcribe(samples);
        const hash = record.sourceHash;
        inTransaction(project.database, () => {
          addTranscript(project.database, { hash, ...format }, transcript, { model, settings: engine.settings });
          for (const { id } of copies) saveTakeProblem(project.database, id, null);
        });
        const hearing = loadHearings(project.database, hash).get(hash) ?? null;
        project.revise(({ sourceHash }) => (sourceHash === hash ? { hearing, problem: null } : null));
        report.transcribed += copies.length - index;
        return;
      } catch (error) {
        run.fail(record, error);
      }
    }
  }

  job.progress({ phase, done, total: batch.length, unit: 'takes' });
  const fatal = new AbortController();
  await pLimit(engine.concurrency).map(Map.groupBy(batch, (record) => record.sourceHash).values(), async (copies) => {
    if (fatal.signal.aborted) return;
    // Held until the takes in flight have ended, since they would otherwise write to a closed project.
    await transcribe(copies).catch((error: unknown) => fatal.abort(error));
    done += copies.length;
    if (!fatal.signal.aborted) job.progress({ phase, done, total: batch.length, unit: 'takes' });
  });
  fatal.signal.throwIfAborted();
}
