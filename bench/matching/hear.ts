import type { Project } from '../../studio/project/project.ts';
import { Studio } from '../../studio/studio.ts';

/** Runs the product on a project and lends it to `measure`. Takes that are already transcribed are not heard again. */
export async function withHeardProject<Result>(
  folder: string,
  settings: { model: string; language?: string },
  measure: (project: Project) => Result,
): Promise<Result> {
  const studio = new Studio();
  try {
    const opened = await studio.call('open', { folder });
    if (!opened.ok) throw new Error(opened.problem.message);
    const ran = await studio.call('run', { ...settings, phases: ['script', 'transcribe', 'match'] });
    const problems = ran.ok ? ran.value.problems.filter(({ code }) => code !== 'script-missing') : [ran.problem];
    if (problems[0]) throw new Error(problems[0].message);
    return measure(studio.project);
  } finally {
    await studio.switchTo(null);
  }
}
