import { stripVTControlCharacters, styleText } from 'node:util';
import { type Problem, StudioError } from '../core/problem.ts';
import { writeLog } from '../studio/log.ts';
import { type CommandName, type InputOf, type OutputOf, Studio } from '../studio/studio.ts';
import { showProgress } from './progress.ts';

/** Runs a studio command, and ends the command line's work on a problem. */
export type Call = <Name extends CommandName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>;

/** What a shell reports for a program that was ended by Ctrl+C. */
const INTERRUPTED_STATUS = 130;

/** Prints a problem and makes the exit status say so. */
export function reportProblem({ code, message, fix }: Problem): void {
  const label = styleText('red', `error[${code}]`, { stream: process.stderr });
  console.error(`${label}: ${stripVTControlCharacters(message)}\n  ${fix}`);
  process.exitCode = code === 'cancelled' ? INTERRUPTED_STATUS : 1;
}

/** Gives `work` a studio, with progress on standard error and Ctrl+C as cancel. */
export async function withStudio(work: (call: Call, studio: Studio) => Promise<void>): Promise<void> {
  const studio = new Studio({ log: writeLog });
  const endProgress = showProgress(studio);
  const cancel = (): void => void studio.cancel();
  process.once('SIGINT', cancel);
  try {
    await work(async <Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> => {
      const result = await studio.call(name, input);
      if (result.ok) return result.value;
      throw new StudioError(result.problem);
    }, studio);
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    reportProblem(error.problem);
  } finally {
    process.off('SIGINT', cancel);
    endProgress();
    await studio.switchTo(null);
  }
}

export function withProject(folder: string, work: (call: Call) => Promise<void>): Promise<void> {
  return withStudio(async (call) => {
    await call('open', { folder });
    await work(call);
  });
}
