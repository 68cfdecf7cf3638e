import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { Project } from '../project/project.ts';
import { scanTakes } from '../project/scan.ts';
import { Journal } from './journal.ts';
import { surveyTakes } from './plan.ts';
import { refusal } from './rehearsal/cloud.ts';
import { type Interference, startRehearsal } from './rehearsal/server.ts';
import { addTakes, bark, barks, quietJob } from './testing/project.ts';
import { GROUP, linkTo, sendAll } from './testing/send.ts';
import { afterDoingIt, scratchFolder } from './testing/stage.ts';

const KILLS = 200;
const FILES = { ...barks(6), 'idle/copy.wav': bark(0) };

const FAULTS: Record<string, Interference> = {
  none: (_call, proceed) => proceed(),
  tooMany: () => refusal(429, 'RESOURCE_EXHAUSTED', 'Too many requests.'),
  cutBefore: () => 'drop',
  cutAfter: afterDoingIt('drop'),
  failedBefore: () => ({ status: 503 }),
  failedAfter: afterDoingIt({ status: 500 }),
};

const trials = fc.sample(
  fc.record({
    faults: fc.array(fc.constantFrom(...Array(20).fill('none'), ...Object.keys(FAULTS)), {
      minLength: 40,
      maxLength: 40,
    }),
    /** The kill follows this request by this long. A journal write takes a millisecond or two. */
    request: fc.integer({ min: 2, max: 13 }),
    delayMs: fc.integer({ min: 0, max: 12 }),
    losesDatabase: fc.boolean(),
  }),
  { seed: 5, numRuns: 2 * KILLS, unbiased: true },
);

/** As if the database had been deleted and the takes transcribed again. */
function replaceDatabase(template: string, folder: string) {
  rmSync(join(folder, '.wordclock'), { recursive: true, force: true });
  cpSync(join(template, '.wordclock'), join(folder, '.wordclock'), { recursive: true });
}

async function inProject<T>(folder: string, work: (project: Project) => Promise<T>) {
  const project = new Project(folder);
  try {
    await scanTakes(project, quietJob());
    return await work(project);
  } finally {
    project.close();
  }
}

/** The states that the kill left in the journal, or null if the upload ended before it. */
async function runTrial(trial: (typeof trials)[number], template: string, folder: string, cache: string) {
  cpSync(template, folder, { recursive: true });
  await inProject(folder, async () => {});
  const faults = [...trial.faults];
  let requests = 0;
  const server = await startRehearsal({
    reviewMs: 0,
    interfere(call, proceed) {
      if (++requests === trial.request) setTimeout(() => child.kill('SIGKILL'), trial.delayMs);
      return FAULTS[faults.shift() ?? 'none'](call, proceed);
    },
  });
  const script = join(import.meta.dirname, 'testing/uploader.ts');
  const child = spawn(process.execPath, [script, folder, server.url], {
    stdio: 'inherit',
    env: { NODE_COMPILE_CACHE: cache },
  });
  try {
    const [status, signal] = await once(child, 'exit');
    expect(signal ?? status).toBeOneOf(['SIGKILL', 0]);
    if (trial.losesDatabase) replaceDatabase(template, folder);
    const { assets } = server.cloud;

    const atKill = await inProject(folder, async (project) => {
      const journalled = new Journal(project, 'rehearsal').read().uploads;
      // Once with the faults that are left, and once more with none.
      await sendAll(project, linkTo(project, server.url), quietJob());
      faults.length = 0;
      const link = linkTo(project, server.url);
      await sendAll(project, link, quietJob());
      const { rows } = await surveyTakes(project, link.journal, GROUP, quietJob());

      for (const { file, status: outcome, assetId } of rows) {
        const created = assets.filter(({ bytes }) => FILES[file].equals(bytes)).map(({ id }) => id);
        expect(created.length, `${file} was created twice`).toBeLessThan(2);
        if (outcome !== 'unknown') expect([outcome, assetId]).toEqual(['approved', created[0]]);
      }
      for (const { operation } of journalled.filter((upload) => upload.operation)) {
        expect(rows.map((row) => row.assetId)).toContain(assets.find((asset) => asset.operation === operation)?.id);
      }
      return journalled;
    });

    replaceDatabase(template, folder);
    const creations = () => server.log.filter(({ route }) => route === 'create').length;
    const before = creations();
    await inProject(folder, (project) => sendAll(project, linkTo(project, server.url), quietJob()));
    expect(creations()).toBe(before);
    return signal && atKill.map(({ state }) => state);
  } finally {
    await server.close();
  }
}

test(`in ${KILLS} runs killed among faults, no audio is created twice, no id is lost, and the rest is unknown`, async () => {
  const root = scratchFolder();
  const template = scratchFolder();
  await inProject(template, (project) => addTakes(project, FILES));
  const killed: string[][] = [];
  await pLimit(3).map(trials, async (trial, index) => {
    if (killed.length >= KILLS) return;
    const states = await runTrial(trial, template, join(root, String(index)), join(root, 'cache')).catch((cause) => {
      throw new Error(`Trial ${index} failed: ${JSON.stringify(trial)}`, { cause });
    });
    if (states) killed.push(states);
  });
  expect(killed.length).toBeGreaterThanOrEqual(KILLS);
  expect(killed.flat()).toEqual(expect.arrayContaining(['sending', 'processing', 'unknown', 'approved']));
}, 600_000);
