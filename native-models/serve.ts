import { type Problem, StudioError } from '../core/problem.ts';

export type ToWorker = { id: number; body: unknown };
export type FromWorker = { id: number } & ({ value: unknown } | { error: string; problem: Problem | null });

/**
 * The worker's half of the supervisor. `load` is given the setup once, and returns the function that answers
 * requests. Requests overlap if that function is asynchronous.
 */
export function serve<Setup, Request, Reply>(
  load: (setup: Setup) => Promise<(request: Request) => Reply | Promise<Reply>>,
): void {
  // process.exit would wait for native work in progress.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl+C reaches the whole process group. The parent decides what it means.
  process.on('SIGINT', () => undefined);

  let answer: ((request: Request) => Reply | Promise<Reply>) | null = null;
  const send = (message: FromWorker): void => void process.send?.(message, undefined, undefined, () => undefined);
  process.on('message', async ({ id, body }: ToWorker) => {
    try {
      if (answer) return send({ id, value: await answer(body as Request) });
      answer = await load(body as Setup);
      send({ id, value: null });
    } catch (error) {
      const problem = error instanceof StudioError ? error.problem : null;
      send({ id, error: error instanceof Error ? error.message : String(error), problem });
    }
  });
}
