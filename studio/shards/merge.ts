import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { inTransaction } from '../../db/database.ts';
import { clearProblems } from '../../db/takes.ts';
import { addTranscript, type Heard, hasTranscript } from '../../db/transcripts.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { readResults } from './results.ts';

/** `known` were merged before, and `cutShort` were being written when a shard was stopped. */
export type MergeReport = { files: number; added: number; known: number; cutShort: number; problems: Problem[] };

/** Few enough commits to be quick, each short enough that an open window's edits do not wait. */
const ROWS_AT_ONCE = 250;

/** A folder stands for the results in it. */
export function resultFilesAt(places: readonly string[]): string[] {
  const files = places.flatMap((place) => {
    if (!existsSync(place) || !statSync(place).isDirectory()) return place;
    const names = readdirSync(place).filter((name) => name.endsWith('.jsonl') && !name.startsWith('.'));
    return names.sort().map((name) => join(place, name));
  });
  if (files.some(existsSync)) return files;
  throw new StudioError({
    code: 'shards-missing',
    message: `There are no shard results in ${places.join(', ')}.`,
    fix: 'Name the .jsonl files that "wordclock transcribe --shard" wrote, or their folder.',
  });
}

/** Transcripts are filed by the hash of their audio, so the order of shards and the names of files do not matter. */
export async function mergeResults(project: Project, files: readonly string[], job: Job): Promise<MergeReport> {
  const { database } = project;
  const report: MergeReport = { files: files.length, added: 0, known: 0, cutShort: 0, problems: [] };
  const waiting: Heard[] = [];

  function commit(): void {
    inTransaction(database, () => {
      const added: string[] = [];
      for (const { source, transcript, origin } of waiting) {
        if (hasTranscript(database, source.hash, origin.heardAt)) continue;
        addTranscript(database, source, transcript, origin);
        added.push(source.hash);
      }
      clearProblems(database, added);
      report.added += added.length;
      report.known += waiting.length - added.length;
    });
    waiting.length = 0;
  }

  try {
    for (const [index, file] of files.entries()) {
      try {
        for await (const heard of readResults(file)) {
          job.signal.throwIfAborted();
          if (heard === null) report.cutShort++;
          else if (waiting.push(heard) >= ROWS_AT_ONCE) commit();
        }
      } catch (error) {
        job.signal.throwIfAborted();
        report.problems.push(problemOf(error, file));
      }
      commit();
      job.progress({ phase: 'Merging', done: index + 1, total: files.length, unit: 'files' });
    }
  } finally {
    project.reload();
  }
  return report;
}
