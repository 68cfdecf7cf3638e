import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateModules } from '../phases/generate.ts';
import { rememberGroup } from './desk.ts';
import { forgetRehearsal, Journal } from './journal.ts';
import { planOf, surveyTakes } from './plan.ts';
import { barks, quietJob } from './testing/project.ts';
import { sendAll } from './testing/send.ts';
import { stage } from './testing/stage.ts';

/** The live ledger, filled from the loopback server. */
async function uploadedForReal() {
  const staged = await stage(barks(1));
  const journal = new Journal(staged.project, 'live');
  await sendAll(staged.project, { ...staged.link, journal }, quietJob());
  async function liveModule() {
    const [{ file }] = (await generateModules(staged.project)).modules;
    return readFileSync(join(staged.project.folder, file), 'utf8');
  }
  return { ...staged, journal, liveModule };
}

test('real ids and rehearsed ones never meet, and forgetting a rehearsal leaves the real ones', async () => {
  const { project, send, assets, modules, statuses, liveModule } = await uploadedForReal();
  await send();
  const [real, rehearsed] = assets.map(({ id }) => id);
  expect((await modules()).BarkBoat01).toContain(rehearsed);
  const lock = readFileSync(join(project.folder, 'wordclock.lock.json'), 'utf8');
  expect([lock.includes(real), lock.includes(rehearsed)]).toEqual([true, false]);
  forgetRehearsal(project);
  expect(await statuses()).toEqual(['new']);
  expect(await liveModule()).toContain(real);
  expect(existsSync(join(project.folder, 'out/rehearsal/src/Barks/BarkBoat01.luau'))).toBe(true);
});

test('a mistyped group is pointed out and not remembered, and takes no id out of the modules', async () => {
  const { project, journal, assets, liveModule } = await uploadedForReal();
  const { warnings } = planOf(await surveyTakes(project, journal, '43', quietJob()), 'live', '43', null);
  expect(warnings).toEqual([expect.stringContaining('Group 42 already has 1')]);
  rememberGroup(project, journal, '42');
  rememberGroup(project, journal, '43');
  expect(project.settings.group).toBe('42');
  expect(await liveModule()).toContain(assets[0].id);
});
