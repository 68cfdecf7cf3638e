import { z } from 'zod';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { languageCode } from '../../core/transcript.ts';
import { command, jobCommand } from '../command.ts';
import { rememberList } from '../overview.ts';
import { findVoices } from '../phases/find-voices.ts';
import { type GenerateReport, generateModules } from '../phases/generate.ts';
import { importScript, type ScriptReport } from '../phases/import-script.ts';
import { type TranscribeReport, transcribeTakes } from '../phases/transcribe.ts';
import { resolveModel, wantedBy } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { scanTakes } from '../project/scan.ts';
import { type Status, statusOf } from '../status.ts';

export const PHASES = ['script', 'transcribe', 'match', 'generate'] as const;

const runInput = z.object({
  phases: z.array(z.enum(PHASES)).default([...PHASES]),
  model: z.string().min(1).optional(),
  language: z.string().min(1).optional(),
  force: z.boolean().default(false),
});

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
  async function attempt(phase: () => Promise<Problem[]>): Promise<void> {
    try {
      report.problems.push(...(await phase()));
    } catch (error) {
      job.signal.throwIfAborted();
      report.problems.push(problemOf(error));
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
      const wanted = wantedBy(project);
      const model = input.model === undefined ? wanted.model : resolveModel(input.model, '.');
      const language = input.language === undefined ? wanted.language : languageCode(input.language);
      const { problems, ...counts } = await transcribeTakes(project, { model, language, force: input.force }, job);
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
    });
  }
  return report;
}

export const phaseCommands = {
  run: jobCommand(runInput, (input, { project, job }): Promise<RunReport> => runPhases(project, input, job)),

  scan: jobCommand(z.object({}), async (_input, { project, job }): Promise<Problem[]> => {
    return (await scanTakes(project, job)).problems;
  }),

  status: command(z.object({}), (_input, { project }): Status => statusOf(project)),

  cancel: command(z.object({ job: z.string() }), ({ job }, { studio }): Promise<void> => studio.cancel(job)),
};
