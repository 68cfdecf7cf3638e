import { z } from 'zod';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { shardSchema } from '../../core/shard.ts';
import { type Brief, briefOf } from '../brief.ts';
import { command, jobCommand } from '../command.ts';
import { rememberList } from '../overview.ts';
import { findVoices } from '../phases/find-voices.ts';
import { type GenerateReport, generateModules } from '../phases/generate.ts';
import { importScript, type ScriptReport } from '../phases/import-script.ts';
import { type TranscribeReport, transcribeTakes } from '../phases/transcribe.ts';
import { wantedBy } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import { OUT_FOLDER, shardsFolder } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { recall } from '../project/remembered.ts';
import { scanTakes } from '../project/scan.ts';
import type { MergeReport } from '../shards/merge.ts';
import type { ShardReport } from '../shards/transcribe-shard.ts';
import { type Status, statusOf } from '../status.ts';

const PHASES = ['script', 'transcribe', 'match', 'generate'] as const;

const transcribeInput = z.object({
  model: z.string().min(1).optional(),
  language: z.string().min(1).optional(),
  force: z.boolean().default(false),
});
const runInput = transcribeInput.extend({ phases: z.array(z.enum(PHASES)).default([...PHASES]) });
const pathInput = z.string().min(1);

/** A phase is absent when it was not asked for, or failed. */
export type RunReport = {
  script?: ScriptReport;
  transcribe?: Omit<TranscribeReport, 'problems'>;
  generate?: Omit<GenerateReport, 'problems'>;
  problems: Problem[];
};

/** A phase that fails does not stop the next: takes are worth transcribing without a script, and so on. */
async function runPhases(project: Project, input: z.output<typeof runInput>, job: Job): Promise<RunReport> {
  const report: RunReport = { problems: [] };
  /** `place` is named when the system fails, since a write to a full disk does not say where it went. */
  async function attempt(phase: () => Promise<Problem[]>, place?: string): Promise<void> {
    try {
      project.assertInPlace();
      report.problems.push(...(await phase()));
    } catch (error) {
      job.signal.throwIfAborted();
      project.assertInPlace();
      report.problems.push(problemOf(error, place));
    }
  }
  const { phases } = input;

  if (phases.includes('script') || (phases.includes('match') && project.lines.length === 0)) {
    await attempt(async () => {
      report.script = await importScript(project);
      return [];
    });
  }
  if (phases.some((phase) => phase !== 'script')) report.problems.push(...(await scanTakes(project, job)).problems);
  if (phases.includes('transcribe')) {
    await attempt(async () => {
      const options = { ...wantedBy(project, input), force: input.force };
      const { problems, ...counts } = await transcribeTakes(project, options, job);
      report.transcribe = counts;
      return problems;
    });
    await attempt(() => findVoices(project, job));
  }
  if (phases.includes('match')) {
    const total = project.takes.length;
    rememberList(project);
    job.progress({ phase: 'Matching', done: total, total, unit: 'takes' });
  }
  if (phases.includes('generate')) {
    await attempt(async () => {
      const { problems, ...written } = await generateModules(project);
      report.generate = written;
      return problems;
    }, OUT_FOLDER);
  }
  return report;
}

export const phaseCommands = {
  run: jobCommand(runInput, (input, { project, job }): Promise<RunReport> => runPhases(project, input, job)),

  /** Needs no open project. */
  transcribeShard: jobCommand(
    transcribeInput.extend({ folder: pathInput, shard: shardSchema, to: pathInput.optional() }),
    async (input, { job }): Promise<ShardReport> =>
      (await import('../shards/transcribe-shard.ts')).transcribeShard(input, job),
  ),

  mergeShards: jobCommand(
    z.object({ places: z.array(pathInput) }),
    async ({ places }, { project, job }): Promise<MergeReport> => {
      const { mergeResults, resultFilesAt } = await import('../shards/merge.ts');
      return mergeResults(project, resultFilesAt(places.length > 0 ? places : [shardsFolder(project.folder)]), job);
    },
  ),

  // These three take the studio's project and not the context's, which would load all of a large one.
  scan: jobCommand(z.object({}), async (_input, { studio, job }): Promise<Problem[]> => {
    studio.project.assertInPlace();
    return (await scanTakes(studio.project, job)).problems;
  }),
  brief: command(z.object({}), (_input, { studio }): Brief => JSON.parse(recall(studio.project, 'brief', briefOf))),
  statusJson: command(z.object({}), (_input, { studio }): string => recall(studio.project, 'status', statusOf)),

  status: command(z.object({}), (_input, { project }): Status => statusOf(project)),

  cancel: command(z.object({ job: z.string() }), ({ job }, { studio }): Promise<void> => studio.cancel(job)),
};
