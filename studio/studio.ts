import { EventEmitter } from 'node:events';
import type { z } from 'zod';
import type { BoothEvent } from '../core/booth/events.ts';
import { countsOf } from '../core/counts.ts';
import { type Problem, StudioError } from '../core/problem.ts';
import type { Job, Progress } from '../core/progress.ts';
import type { Command, Context } from './command.ts';
import { commands } from './commands/table.ts';
import { faultEntry, type LogEntry } from './log.ts';
import type { OverviewChange } from './overview.ts';
import { CANCELLED, problemOf } from './problem-of.ts';
import type { Project } from './project/project.ts';
import { describeIssues } from './project/settings-file.ts';
import type { Keychain } from './roblox/keychain.ts';

export type CommandName = keyof typeof commands;
export type InputOf<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type OutputOf<Name extends CommandName> =
  (typeof commands)[Name] extends Command<z.ZodType, infer Output> ? Output : never;
export type Result<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

export type StudioEvent =
  /** A null progress says that the job has ended. */
  | { type: 'progress'; job: string; progress: Progress | null }
  | { type: 'notice'; notice: string }
  | { type: 'booth'; run: number; event: BoothEvent }
  | { type: 'change'; change: OverviewChange };

/** What only a shell can provide. */
export type Shell = {
  /** Where recent projects and other per-user files are kept. */
  dataFolder?: string;
  /** Where the demo is copied to be worked on. */
  demoFolder?: string;
  keychain?: Keychain;
  log?: (entry: LogEntry) => void;
};

/** An open project, with whatever was started for it. */
export type Session = { project: Project; publish?: () => void; lookAgain?: () => void; stop?: () => Promise<void> };

const TABLE: ReadonlyMap<string, Command> = new Map(Object.entries(commands));

/** Also those that a job met and went on from, which its report lists. */
function problemsIn(result: Result<unknown>): Problem[] {
  if (!result.ok) return [result.problem];
  return (result.value as { problems?: Problem[] } | undefined)?.problems ?? [];
}

/** What both shells talk to: it runs commands on at most one open project, and emits `event`. */
export class Studio extends EventEmitter<{ event: [StudioEvent] }> {
  readonly shell: Shell;
  #session: Session | null = null;
  readonly #jobs = new Map<string, { controller: AbortController; ended: Promise<unknown> }>();

  constructor(shell: Shell = {}) {
    super();
    this.shell = shell;
  }

  get session(): Session | null {
    return this.#session;
  }

  get project(): Project {
    if (this.#session) return this.#session.project;
    throw new StudioError({ code: 'no-project', message: 'No project is open.', fix: 'Open a project folder.' });
  }

  call<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<Result<OutputOf<Name>>> {
    return this.dispatch(name, input) as Promise<Result<OutputOf<Name>>>;
  }

  /** For a request from outside, whose name and input are not to be trusted. */
  async dispatch(name: string, input: unknown): Promise<Result<unknown>> {
    const command = TABLE.get(name);
    if (!command) throw new Error(`There is no command called ${name}.`);
    const parsed = command.input.safeParse(input);
    if (!parsed.success) {
      const message = `That is not valid: ${describeIssues(parsed.error)}.`;
      return { ok: false, problem: { code: 'invalid-input', message, fix: 'Correct it and try again.' } };
    }
    if (command.isJob && this.#jobs.has(name)) {
      return { ok: false, problem: { code: 'busy', message: 'That is already running.', fix: 'Wait for it to end.' } };
    }
    const controller = new AbortController();
    const ended = this.#logged(name, command.isJob, () =>
      this.#run(command, parsed.data, this.#jobFor(name, controller.signal)),
    );
    if (!command.isJob) return ended;
    this.#jobs.set(name, { controller, ended });
    try {
      return await ended;
    } finally {
      this.#jobs.delete(name);
      this.emit('event', { type: 'progress', job: name, progress: null });
    }
  }

  /** Cancels one job or all of them, and waits until they have stopped. */
  async cancel(name?: string): Promise<void> {
    const jobs = [...this.#jobs].filter(([jobName]) => name === undefined || jobName === name).map(([, job]) => job);
    for (const { controller } of jobs) controller.abort();
    await Promise.allSettled(jobs.map((job) => job.ended));
  }

  /** Closes the open project, if any, and goes on with this one. */
  async switchTo(session: Session | null): Promise<void> {
    await this.cancel();
    const closing = this.#session;
    this.#session = session;
    await closing?.stop?.();
    closing?.project.close();
  }

  #jobFor(name: string, signal: AbortSignal): Job {
    return {
      signal,
      progress: (progress) => this.emit('event', { type: 'progress', job: name, progress }),
      announce: (notice) => this.emit('event', { type: 'notice', notice }),
    };
  }

  /** Logs jobs and failures. The rest is a keystroke's work, and would bury them. */
  async #logged(name: string, isJob: boolean, run: () => Promise<Result<unknown>>): Promise<Result<unknown>> {
    const startedAt = performance.now();
    try {
      const result = await run();
      if (isJob || !result.ok) {
        const problems = countsOf(problemsIn(result).map(({ code }) => code));
        this.shell.log?.({ command: name, ms: Math.round(performance.now() - startedAt), problems });
      }
      return result;
    } catch (error) {
      this.shell.log?.(faultEntry(error));
      throw error;
    }
  }

  async #run(command: Command, input: unknown, job: Job): Promise<Result<unknown>> {
    const studio = this;
    const context: Context = {
      studio,
      job,
      get project(): Project {
        studio.project.catchUp();
        return studio.project;
      },
    };
    try {
      const value = await command.run(input, context);
      // Before the answer, so that whoever asked already has the new state when it arrives.
      if (!command.isQuiet) this.#session?.publish?.();
      return { ok: true, value };
    } catch (error) {
      return { ok: false, problem: job.signal.aborted ? CANCELLED : problemOf(error) };
    }
  }
}
