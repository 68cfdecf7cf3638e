import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { generateModules } from '../../phases/generate.ts';
import { Project } from '../../project/project.ts';
import type { Route } from '../connection.ts';
import { surveyTakes } from '../plan.ts';
import type { Answer } from '../rehearsal/cloud.ts';
import { type Interference, type RehearsalOptions, startRehearsal } from '../rehearsal/server.ts';
import type { Order } from '../upload-takes.ts';
import { addTakes, quietJob } from './project.ts';
import { GROUP, linkTo, sendAll } from './send.ts';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wordclock-upload-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A project and a rehearsal server, both gone when the test ends. */
export async function stage(files: Record<string, Uint8Array>, options: RehearsalOptions & { replyMs?: number } = {}) {
  const project = new Project(scratchFolder());
  const server = await startRehearsal({ reviewMs: 0, ...options });
  onTestFinished(async () => {
    project.close();
    await server.close().catch(() => {});
  });
  await addTakes(project, files);
  const link = linkTo(project, server.url, options.replyMs);
  const rows = async () => (await surveyTakes(project, link.journal, GROUP, quietJob())).rows;
  return {
    project,
    server,
    link,
    assets: server.cloud.assets,
    rows,
    statuses: async () => (await rows()).map((row) => row.status),
    send: (order?: Partial<Order>) => sendAll(project, link, quietJob(), order),
    answers: (route: Route) => server.log.filter((call) => call.route === route).map((call) => call.status),
    /** The text of each module, by name. */
    async modules() {
      const { modules } = await generateModules(project, 'rehearsal');
      return Object.fromEntries(
        modules.map(({ name, file }) => [name, readFileSync(join(project.folder, file), 'utf8')]),
      );
    },
  };
}

export type Step = Answer | 'drop' | 'pass' | Interference;

/** Gives the route's requests these steps in turn. After them it passes, or repeats `then`. */
export function scripted(route: Route, steps: Step[], then: Step = 'pass'): Interference {
  const queue = [...steps];
  return (call, proceed) => {
    const step = call.route === route ? (queue.shift() ?? then) : 'pass';
    if (typeof step === 'function') return step(call, proceed);
    return step === 'pass' ? proceed() : step;
  };
}

/** Carries the request out, then answers otherwise. */
export const afterDoingIt =
  (answer: Answer | 'drop'): Interference =>
  async (_call, proceed) => {
    await proceed();
    return answer;
  };

/** Rewrites the JSON of the documented answer. */
export const reworded =
  (change: (json: string) => string): Interference =>
  async (_call, proceed) => {
    const answer = await proceed();
    return { ...answer, body: change(JSON.stringify(answer.body)) };
  };
