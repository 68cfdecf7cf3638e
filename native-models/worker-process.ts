import { type ChildProcess, fork } from 'node:child_process';
import { StudioError } from '../core/problem.ts';
import type { FromWorker, ToWorker } from './serve.ts';

/** The process ended, or was ended for not answering. The message says how. */
export class WorkerLost extends Error {}

/** Native libraries explain a crash or a fall back in their last lines. */
const LOG_TAIL_CHARACTERS = 4000;

/** One life of a worker: a child process and the requests that it has not answered yet. */
export class WorkerProcess {
  /** The end of what the worker wrote to standard error. */
  log = '';
  lost: WorkerLost | null = null;
  readonly #child: ChildProcess;
  readonly #role: string;
  readonly #ended: Promise<void>;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #nextId = 0;

  constructor(role: string, entry: URL, env: NodeJS.ProcessEnv) {
    this.#role = role;
    const inherited = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'ROBLOX_API_KEY');
    this.#child = fork(entry, {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      env: { ...Object.fromEntries(inherited), ...env, ELECTRON_RUN_AS_NODE: '1' },
    });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.log = (this.log + text).slice(-LOG_TAIL_CHARACTERS);
    });
    this.#child.on('message', (message: FromWorker) => this.#receive(message));
    this.#ended = new Promise((resolve) => {
      const end = (how: string): void => {
        this.#lose(`${how} ${this.log.trim().split('\n').at(-1)}`.trim());
        resolve();
      };
      this.#child.on('close', (code, signal) => end(`stopped (${signal ?? `exit code ${code}`}).`));
      this.#child.on('error', (error) => end(`could not be started (${error.message}).`));
    });
  }

  async send(body: unknown, timeoutMs: number): Promise<unknown> {
    if (this.lost) throw this.lost;
    const message: ToWorker = { id: this.#nextId++, body };
    const reply = Promise.withResolvers<unknown>();
    this.#waiting.set(message.id, reply);
    const timer = setTimeout(() => this.kill(`gave no answer in ${Math.round(timeoutMs / 1000)} s.`), timeoutMs);
    try {
      // A write fails only when the worker is gone, which 'close' reports.
      this.#child.send(message, () => undefined);
      return await reply.promise;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(message.id);
    }
  }

  kill(how: string): Promise<void> {
    this.#lose(how);
    this.#child.kill('SIGKILL');
    return this.#ended;
  }

  #lose(how: string): void {
    this.lost ??= new WorkerLost(`The ${this.#role} worker ${how}`);
    for (const reply of this.#waiting.values()) reply.reject(this.lost);
  }

  #receive(message: FromWorker): void {
    const reply = this.#waiting.get(message.id);
    if ('value' in message) reply?.resolve(message.value);
    else {
      const fallback = {
        code: 'worker-error',
        message: `The ${this.#role} worker reported: ${message.error}`,
        fix: 'Try again, or choose another model.',
      };
      reply?.reject(new StudioError(message.problem ?? fallback));
    }
  }
}
