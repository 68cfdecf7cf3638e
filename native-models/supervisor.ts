import { StudioError } from '../core/problem.ts';
import { WorkerLost, WorkerProcess } from './worker-process.ts';

export type WorkerSpec<Setup> = {
  /** Completes "The … worker stopped". */
  role: string;
  /** A module that calls `serve`. */
  entry: URL;
  setup: Setup;
  env?: NodeJS.ProcessEnv;
  /** Told of each restart. */
  announce: (notice: string) => void;
  /** Aborting closes the worker, and requests then reject with the signal's reason. */
  signal?: AbortSignal;
};

const MAX_RESTARTS = 3;
const READY_TIMEOUT_MS = 180_000;
const ANSWER_TIMEOUT_MS = 60_000;

/**
 * Keeps one model's child process alive for a run. Failures are StudioErrors: `worker-error` and `worker-crashed`
 * concern one request, while `worker-failed` means that no later request can succeed.
 */
export class Supervisor<Setup, Request, Reply> {
  readonly #spec: WorkerSpec<Setup>;
  readonly #inFlight = new Set<Promise<unknown>>();
  #worker: WorkerProcess;
  #ready: Promise<unknown>;
  #restarts = 0;
  #failure: unknown = null;
  readonly #abort = (): Promise<void> => this.close();
  /** Settles once the requests that were under way at a crash have been tried again. */
  #retries: Promise<unknown> | null = null;

  /** Starts loading at once. Requests wait for it. */
  constructor(spec: WorkerSpec<Setup>) {
    spec.signal?.throwIfAborted();
    spec.signal?.addEventListener('abort', this.#abort);
    this.#spec = spec;
    this.#worker = new WorkerProcess(spec.role, spec.entry, spec.env ?? {});
    this.#ready = this.#load();
  }

  /** The end of the present worker's standard error. */
  get log(): string {
    return this.#worker.log;
  }

  /** Resolves once the model is loaded. */
  async ready(): Promise<void> {
    await this.#liveWorker();
  }

  /** Scale `timeoutMs` to the work: it includes any wait behind other requests inside the worker. */
  async ask(request: Request, timeoutMs: number = ANSWER_TIMEOUT_MS): Promise<Reply> {
    while (this.#retries) await this.#retries;
    const attempt = this.#send(request, timeoutMs);
    this.#inFlight.add(attempt);
    try {
      return await attempt;
    } catch (error) {
      if (!(error instanceof WorkerLost)) throw error;
    } finally {
      this.#inFlight.delete(attempt);
    }
    return this.#retryAlone(request, timeoutMs);
  }

  async close(): Promise<void> {
    const { signal, role } = this.#spec;
    signal?.removeEventListener('abort', this.#abort);
    this.#failure ??= signal?.reason ?? this.#failed(`The ${role} worker was closed.`);
    await this.#worker.kill('was closed.');
  }

  /** Any of the requests under way may have caused a crash. Run singly, only the guilty one fails again. */
  async #retryAlone(request: Request, timeoutMs: number): Promise<Reply> {
    const retry = Promise.allSettled([this.#retries, ...this.#inFlight]).then(() => this.#send(request, timeoutMs));
    const settled = Promise.allSettled([retry]).then(() => {
      if (this.#retries === settled) this.#retries = null;
    });
    this.#retries = settled;
    try {
      return await retry;
    } catch (error) {
      if (!(error instanceof WorkerLost)) throw error;
      if (this.#failure) throw this.#failure;
      const fix = 'Export the audio again, or choose a smaller model if memory is short.';
      const message = `${error.message} It did so twice on this audio.`;
      throw new StudioError({ code: 'worker-crashed', message, fix }, { cause: error });
    }
  }

  async #send(request: Request, timeoutMs: number): Promise<Reply> {
    return (await (await this.#liveWorker()).send(request, timeoutMs)) as Reply;
  }

  async #liveWorker(): Promise<WorkerProcess> {
    for (;;) {
      const worker = this.#worker;
      await this.#ready;
      if (this.#failure) throw this.#failure;
      if (worker !== this.#worker) continue;
      if (!worker.lost) return worker;
      if (this.#restarts++ === MAX_RESTARTS) {
        this.#failure = this.#failed(`${worker.lost.message} It has been restarted ${MAX_RESTARTS} times already.`);
        throw this.#failure;
      }
      this.#spec.announce(`${worker.lost.message} Restarting it.`);
      this.#worker = new WorkerProcess(this.#spec.role, this.#spec.entry, this.#spec.env ?? {});
      this.#ready = this.#load();
    }
  }

  async #load(): Promise<void> {
    const startedAtMs = performance.now();
    try {
      await this.#worker.send(this.#spec.setup, READY_TIMEOUT_MS);
    } catch (error) {
      // A death while loading earns a restart like any other. A refusal or a hang would only happen again.
      if (error instanceof WorkerLost && performance.now() - startedAtMs < READY_TIMEOUT_MS - 1000) return;
      this.#failure ??= this.#failed(error instanceof Error ? error.message : String(error));
      await this.#worker.kill('could not load its model.');
    }
  }

  #failed(message: string): StudioError {
    const fix = 'Finished work is kept. Close other programs or choose a smaller model, then run again.';
    return new StudioError({ code: 'worker-failed', message, fix });
  }
}
