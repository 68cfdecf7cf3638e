import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sightOf } from '../../core/takes/summary.ts';
import { clickAt, wav } from '../audio/testing/make-audio.ts';
import { generateModules } from '../phases/generate.ts';
import { deskWith } from '../testing/desk.ts';
import { LOCK_FILES } from './lock-file.ts';
import { surveyTakes } from './plan.ts';
import { startRehearsal } from './rehearsal/server.ts';
import { quietJob } from './testing/project.ts';
import { GROUP, linkTo, sendAll } from './testing/send.ts';

/** One recording of two lines, the second read twice, cut by hand into its three reads. */
async function session(url: string) {
  const desk = await deskWith('7. Reel it in!\n8. Nice big catch.', {});
  desk.write('day1.wav', wav({ rate: 8000, channels: [clickAt(1, 5, 8000).map((x, i) => x + i * 1e-6)] }));
  await desk.call('scan', {});
  desk.hear('day1.wav', 'Reel it in! Nice big catch. Nice big catch.');
  const { project } = desk.studio;
  const seen = (index: number) => ({ takeId: project.takes[index].id, sight: sightOf(project.takes[index]) });
  await desk.call('splitTake', { ...seen(0), atMs: 1180 });
  await desk.call('splitTake', { ...seen(1), atMs: 2080 });
  const link = linkTo(project, url);
  return {
    ...desk,
    project,
    seen,
    send: () => sendAll(project, link, quietJob()),
    rows: async () => (await surveyTakes(project, link.journal, GROUP, quietJob())).rows,
    async modules() {
      const { modules } = await generateModules(project, 'rehearsal');
      return modules.map(({ file }) => readFileSync(join(project.folder, file), 'utf8'));
    },
  };
}

async function uploaded() {
  const server = await startRehearsal({ reviewMs: 0 });
  onTestFinished(server.close);
  const desk = await session(server.url);
  await desk.send();
  return { ...desk, url: server.url, assets: server.cloud.assets };
}

test("each line's read goes up as its own sound, and a further read only once a person accepts it", async () => {
  const { assets, rows, call, seen, send, project } = await uploaded();
  expect(assets.map(({ name }) => name.slice(0, 7))).toEqual(['bark 7 ', 'bark 8 ']);
  expect(assets[0].bytes.length).toBe(44 + 1180 * 16);
  expect((await rows()).map(({ file }) => file)).toEqual([
    'day1.wav@0:00.000',
    'day1.wav@0:01.180',
    'day1.wav@0:02.080',
  ]);
  const further = project.takes.findIndex(({ role }) => role === 'alternate');
  expect([project.takes[further].review, (await rows())[further].status]).toEqual(['auto', 'waiting']);
  await call('accept', seen(further));
  await send();
  expect(assets).toHaveLength(3);
});

test('a trimmed region keeps its earlier sound and times until the new cut is approved', async () => {
  const { assets, call, seen, send, modules } = await uploaded();
  const body = async () => (await modules())[0].split('[1] =')[1].split('return')[0];
  const before = await body();
  await call('trimTake', { ...seen(0), startMs: 200 });
  expect([await body(), before.includes(assets[0].id)]).toEqual([before, true]);
  await send();
  expect(await body()).toContain(assets[2].id);
});

test('a second machine that cuts the recording a little differently uploads nothing unasked', async () => {
  const first = await uploaded();
  const second = await session(first.url);
  await second.call('trimTake', { ...second.seen(0), startMs: 200 });
  await second.send();
  const third = await session(first.url);
  copyFileSync(join(second.folder, LOCK_FILES.rehearsal), join(third.folder, LOCK_FILES.rehearsal));
  expect((await third.send()).sent).toBe(0);
  expect((await third.rows())[0]).toMatchObject({
    status: 'blocked',
    canResend: true,
    note: expect.stringContaining('0:00.200 to 0:01.180'),
  });
});
