import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { type RehearsalOptions, type RehearsalServer, startRehearsal } from '../studio/roblox/rehearsal/server.ts';
import { expectAccessible, test as withDemo } from './fixtures.ts';
import { openProject, type StudioWindow } from './window.ts';

const KEY = 'Zk9+pasted/secret==';

type Stage = {
  /** Opens the demo's upload view. With options, the studio is pointed at a rehearsal server that has them. */
  show: (options?: RehearsalOptions) => Promise<StudioWindow & { server: RehearsalServer }>;
};

const test = withDemo.extend<Stage>({
  show: async ({ launch, demo }, use) => {
    const servers: RehearsalServer[] = [];
    await use(async (options) => {
      const server = await startRehearsal({ reviewMs: 0, ...options });
      servers.push(server);
      // With no key, a studio that is not rehearsing makes no request at all.
      const studio = await launch({ ROBLOX_API_KEY: '', ...(options && { WORDCLOCK_ROBLOX_URL: server.url }) });
      await openProject(studio, demo);
      await studio.page.getByRole('navigation').getByRole('button', { name: 'Upload' }).click();
      return { ...studio, server };
    });
    for (const server of servers) await server.close();
  },
});

const uploadButton = (page: Page) => page.getByRole('button', { name: /^Upload \d+ files?$/ });

function textUnder(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join('\n');
}

test("one click uploads the demo, and the ids are in the rehearsal's modules and no others", async ({ show, demo }) => {
  const { page, server } = await show({ reviewMs: 2000 });
  const count = Number(/\d+/.exec(await uploadButton(page).innerText())?.[0]);
  expect(count).toBeGreaterThan(10);
  await expectAccessible(page);
  await uploadButton(page).click();
  await expect(page.getByText(`${count} approved`)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Nothing new to upload' })).toBeDisabled();

  const ids = server.cloud.assets.map(({ id }) => `rbxassetid://${id}`);
  const modules = textUnder(join(demo, 'out/rehearsal/src'));
  expect(ids.filter((id) => modules.includes(id))).toHaveLength(count);
  expect(ids).toHaveLength(count);
  expect(textUnder(join(demo, 'out/src'))).not.toContain('rbxassetid://9');
  expect(existsSync(join(demo, 'wordclock.lock.json'))).toBe(false);
});

test('without a key nothing can be sent, and a rehearsal is one click away', async ({ show, demo }) => {
  const { page } = await show();
  await expect(page.getByText('There is no Roblox API key.')).toBeVisible();
  await expect(uploadButton(page)).toBeDisabled();
  await page.getByRole('button', { name: 'Rehearse without Roblox' }).click();
  await uploadButton(page).click();
  await expect(page.getByText('The ids were written to the modules in out/rehearsal.')).toBeVisible();
  expect(textUnder(join(demo, 'out/rehearsal/src/Barks'))).toContain('rbxassetid://9000');
  await page.getByRole('button', { name: 'End the rehearsal' }).click();
  await expect(page.getByText('There is no Roblox API key.')).toBeVisible();
  await expect(page.getByText('rbxassetid://')).toHaveCount(0);
});

test('a short quota waits for a pick, a lost reply is adopted, and a grant is confirmed', async ({ show }) => {
  const { page, server } = await show({
    quota: 2,
    async interfere({ route }, proceed) {
      const answer = await proceed();
      return route === 'create' && server.cloud.assets.length === 2 ? 'drop' : answer;
    },
  });
  const { assets } = server.cloud;
  await expect(page.getByText(/2 of 2 uploads left.*resets on/)).toBeVisible();
  await expect(uploadButton(page)).toBeDisabled();
  await page.getByLabel('Group').fill('https://www.roblox.com/communities/42/Fish');
  await page.getByRole('button', { name: 'Tick the first 2' }).click();
  await uploadButton(page).click();

  await page.getByRole('button', { name: /^Send .* again$/ }).click();
  await page.keyboard.press('Enter');
  await page
    .getByRole('button', { name: /^Adopt an id/ })
    .first()
    .click();
  await page.getByLabel('Asset id').fill(`rbxassetid://${assets[1]?.id}`);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 approved')).toBeVisible();

  await page.getByRole('button', { name: /Let another experience/ }).click();
  await page.getByLabel('Universe id').fill('77');
  await page.getByRole('button', { name: 'Grant 2 assets' }).click();
  await page.getByLabel(/never be revoked/).check();
  await page.getByRole('button', { name: 'Grant 2 assets' }).click();
  await expect(page.getByText('granted 2 of 2 assets')).toBeVisible();
  expect(assets.map(({ group, grants }) => [group, ...grants])).toEqual([
    ['42', '77'],
    ['42', '77'],
  ]);
  expect(server.log.filter(({ route }) => route === 'grant' || route === 'create')).toHaveLength(3);
});

test('a pasted key is in no page, answer, event, log or file, even when the server quotes it', async ({
  show,
  scratch,
}) => {
  const { app, page } = await show({
    interfere: ({ route, key }, proceed) =>
      route === 'create' ? { status: 403, body: { message: `${key} is banned` } } : proceed(),
  });
  let printed = '';
  for (const stream of [app.process().stdout, app.process().stderr]) {
    stream?.on('data', (data) => {
      printed += data;
    });
  }
  await page.evaluate('globalThis.events = []; wordclock.onEvent((event) => events.push(event))');
  await page.getByLabel('API key').fill(KEY);
  await page.keyboard.press('Enter');
  await expect(page.getByText('it lasts until Wordclock closes')).toBeVisible();
  await uploadButton(page).click();
  await expect(page.getByRole('alert')).toContainText('[key] is banned');

  const received = await page.evaluate(
    "wordclock.call('uploadPlan', {}).then((plan) => JSON.stringify([plan, events]))",
  );
  expect(received).toContain('[key] is banned');
  const shown = await page.content();
  await app.close();
  const everything = [received, shown, printed, textUnder(scratch)].join('\n').replaceAll('\0', '');
  expect(everything.includes('pasted/secret')).toBe(false);
});
