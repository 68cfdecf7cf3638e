import { cp, mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { MODEL, showTake, test } from './fixtures.ts';
import { answerFolderDialog, openProject } from './window.ts';

const DEMO = join(import.meta.dirname, '../resources/demo');

test('a project is transcribed in the window, can be cancelled, and is reviewed meanwhile', async ({
  launch,
  scratch,
}) => {
  const folder = join(scratch, 'Šimon 釣り #1');
  await cp(DEMO, folder, { recursive: true });
  await writeFile(join(folder, 'wordclock.json'), JSON.stringify({ model: MODEL }));
  const studio = await launch();
  const { page } = studio;
  await openProject(studio, folder);
  await expect(page.getByRole('heading', { name: '21 takes to transcribe' })).toBeVisible();

  await page.keyboard.press('ControlOrMeta+R');
  await expect(page.getByRole('progressbar', { name: /Transcribing with base on/ })).toBeVisible({ timeout: 500_000 });
  await expect(page.getByText(/ takes · .* left/)).toBeVisible({ timeout: 60_000 });
  await page.getByRole('region', { name: 'Words' }).waitFor();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Saved: Accept')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+.');
  await page.getByRole('button', { name: /^Transcribe 1?\d takes?/ }).click();

  await expect(page.getByTitle('Heard by a person')).toContainText('1');
  await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden', timeout: 300_000 });
  await expect(page.getByRole('button', { name: /^Transcribe/ })).toBeHidden();
  await showTake(page, 'shop/33.wav');
  await page.keyboard.press('Space');
  await page.locator('[data-playing]').waitFor();
  await expect(page.locator('.region .label > span')).toHaveText([/Fresh/, /bait/, 'dug', 'up', 'this', /morning/]);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('first use explains the download and the device, and the demo opens', async ({ launch, scratch }) => {
  const { page } = await launch({ WORDCLOCK_HOME: join(scratch, 'no models') });
  await expect(page.getByText(/Whisper small on the CPU.*downloads 1,\d+ MB/)).toBeVisible();
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await expect(page.getByRole('heading', { name: '21 takes to transcribe' })).toBeVisible();
});

test('new, moved and unreadable files and a changed script are noticed', async ({ launch, demo }) => {
  await writeFile(join(demo, 'wordclock.json'), JSON.stringify({ model: MODEL }));
  const studio = await launch();
  const { page } = studio;
  await openProject(studio, demo);
  await page.getByRole('heading', { name: 'shop/37.wav' }).waitFor();
  await rename(join(demo, 'shop/37.wav'), join(demo, 'shop/renamed.wav'));
  await page.getByRole('heading', { name: 'shop/renamed.wav' }).waitFor();

  await mkdir(join(demo, 'late'));
  await writeFile(join(demo, 'late/1.wav'), 'not audio');
  await page.getByRole('button', { name: 'Transcribe 1 take' }).click();
  await expect(page.getByRole('listbox').getByRole('option', { name: /late\/1\.wav.*Unreadable/ })).toBeVisible({
    timeout: 120_000,
  });

  await rename(join(demo, 'script.md'), join(demo, 'script.bak'));
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('script');
  await writeFile(join(demo, 'script.csv'), 'id,scope,text\n90,Shop,A brand new line.');
  await expect(page.getByRole('list', { name: 'Problems' })).toBeHidden();
  await page.keyboard.press('ControlOrMeta+2');
  await expect(page.getByRole('button', { name: /A brand new line/ })).toBeVisible();
});

test('a folder can be dropped on the window, and a file cannot', async ({ launch, demo }) => {
  const { page } = await launch();
  const devtools = await page.context().newCDPSession(page);
  async function drop(path: string) {
    const drag = { x: 200, y: 200, data: { items: [], files: [path], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, ...drag });
  }
  await drop(join(demo, 'script.md'));
  await expect(page.getByRole('alert')).toContainText('script.md is not a folder');
  await drop(demo);
  await expect(page.getByRole('heading', { name: 'Demo' })).toBeVisible();
});

test('the native menu acts, and the page can reach neither Node nor a file', async ({ launch, demo }) => {
  const studio = await launch();
  await answerFolderDialog(studio, demo);
  await studio.app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('openFolder')?.click());
  await studio.page.getByRole('region', { name: 'Takes' }).waitFor();

  expect(await studio.page.evaluate(() => ['require', 'process'].filter((name) => name in globalThis))).toEqual([]);
  const statuses = await studio.app.evaluate(({ net }) =>
    Promise.all(
      ['index.html', 'assets/..%2F..%2Felectron%2Fmain.js', 'audio/shop/33.wav'].map(
        async (path) => (await net.fetch(`wordclock://studio/${path}`)).status,
      ),
    ),
  );
  expect(statuses).toEqual([200, 404, 404]);
});
