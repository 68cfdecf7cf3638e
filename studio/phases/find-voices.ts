import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { saveTurns } from '../../db/transcripts.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { readTake } from './read-take.ts';
import { cutscenesWithoutVoices } from './wanted.ts';

/** Tells apart the voices of each cutscene that is transcribed. Gives the problems met. */
export async function findVoices(project: Project, job: Job): Promise<Problem[]> {
  const cutscenes = cutscenesWithoutVoices(project);
  if (cutscenes.length === 0) return [];
  const { startSpeakerFinder } = await import('../../native-models/speakers/finder.ts');
  const finder = await startSpeakerFinder(job);
  const problems: Problem[] = [];
  const report = (done: number): void =>
    job.progress({ phase: 'Finding voices', done, total: cutscenes.length, unit: 'takes' });
  try {
    for (const [index, record] of cutscenes.entries()) {
      report(index);
      const { hearing } = record;
      if (!hearing) continue;
      try {
        const turns = await finder.findTurns((await readTake(project, record)).samples, hearing.words);
        saveTurns(project.database, hearing.transcriptId, turns);
        project.revise((other) =>
          other.hearing?.transcriptId === hearing.transcriptId ? { hearing: { ...hearing, turns } } : null,
        );
      } catch (error) {
        problems.push(problemOf(error, record.file));
      }
      job.signal.throwIfAborted();
    }
    report(cutscenes.length);
  } finally {
    await finder.close();
  }
  return problems;
}
