import type { z } from 'zod';
import type { Job } from '../core/progress.ts';
import type { Project } from './project/project.ts';
import type { Studio } from './studio.ts';

export type Context = {
  studio: Studio;
  /** The open project. Reading it when none is open is a problem. */
  readonly project: Project;
  job: Job;
};

export type Command<Input extends z.ZodType = z.ZodType, Output = unknown> = {
  input: Input;
  /** A job reports progress, can be cancelled by name, and runs one at a time. */
  isJob: boolean;
  /** Called many times a second, and changes nothing that a window shows, so no change is looked for after it. */
  isQuiet?: true;
  run(input: z.output<Input>, context: Context): Output | Promise<Output>;
};

type Run<Input extends z.ZodType, Output> = Command<Input, Output>['run'];

export function command<Input extends z.ZodType, Output>(
  input: Input,
  run: Run<Input, Output>,
): Command<Input, Output> {
  return { input, isJob: false, run };
}

export function jobCommand<Input extends z.ZodType, Output>(
  input: Input,
  run: Run<Input, Output>,
): Command<Input, Output> {
  return { input, isJob: true, run };
}
