import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { arrange, demoTake } from '../native-models/testing/speech.ts';
import { smallTranslator } from '../native-models/translator/testing/small-model.ts';
import { readForModels } from '../studio/audio/read.ts';
import { writeWav } from '../studio/audio/write-wav.ts';
import { expectAccessible, MODEL, test, wordclock } from './fixtures.ts';
import { openProject, type StudioWindow } from './window.ts';

type Launch = (env?: Record<string, string>, args?: string[]) => Promise<StudioWindow>;

const SCRIPT = `## Shop
33. Fresh bait, dug up this morning.
34. That will be fifteen coins.
35. This is the finest net in all of Brindlewick.
36. Come back when your pockets are heavier.`;

/** Opens the Booth on a new project, with these demo takes as what the microphone hears, five seconds apart. */
async function enterBooth(launch: Launch, scratch: string, takes: string[], booth = {}) {
  const [folder, speech] = [join(scratch, 'Project'), join(scratch, 'speech.wav')];
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'script.md'), SCRIPT);
  await writeFile(join(folder, 'wordclock.json'), JSON.stringify({ model: MODEL, booth }));
  const sounds = await Promise.all(
    takes.map(async (take, at): Promise<[number, Float32Array]> => [4 + 5 * at, await demoTake(take)]),
  );
  const samples = arrange(5 + 5 * takes.length, ...sounds);
  await writeFile(
    speech,
    await writeWav({ sampleRateHz: 16_000, channels: 1, frames: samples.length }, [[samples]], 16),
  );
  const studio = await launch({}, [
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-audio-capture=${speech}%noloop`,
  ]);
  await openProject(studio, folder);
  await studio.page.keyboard.press('ControlOrMeta+4');
  return { ...studio, folder };
}

const readsIn = (page: Page) => page.getByRole('list', { name: 'Reads, newest first' }).getByRole('listitem');

test('reads are captioned and ticked as they are spoken, and become takes with the starred one in use', async ({
  launch,
  scratch,
}) => {
  const { page, folder } = await enterBooth(launch, scratch, ['shop/33.wav', 'shop/33.wav', 'shop/35.wav']);
  // Fetches and prepares the model, which would otherwise outlast the speech.
  await wordclock('live', join(import.meta.dirname, '../resources/demo/shop/34.wav'), '--fast');
  await expect(page.getByRole('region', { name: 'Next line' })).toContainText('Fresh bait');
  await expectAccessible(page);
  await page.getByLabel('Section').selectOption('Shop');
  await page.keyboard.press('F5');

  await page.locator('[data-draft="true"]').first().waitFor();
  await page.waitForFunction(() => (document.querySelector('meter')?.value ?? -99) > -42);
  const lines = page.getByRole('group', { name: 'Lines' }).getByRole('button');
  await expect(lines.nth(0)).toContainText('2 reads');
  await expect(lines.nth(0)).toContainText('As written');
  await expect(lines.nth(2)).toContainText('Differs');
  await expect(lines.nth(1)).toContainText('No take');
  await expect(readsIn(page)).toHaveText([/This is the finest/, /The same words again/, /Fresh bait/]);
  await expect(readsIn(page).first().locator('del').first()).toHaveText('net');
  await expect(readsIn(page).first().locator('ins').first()).toHaveText(/^r\w+d/);
  await readsIn(page).nth(1).getByRole('button').click();
  await expect(lines.nth(0).getByRole('img', { name: 'Starred' })).toBeVisible();
  await page.getByText(/^base on/).click();
  await expect(page.getByRole('list', { name: 'Log' })).toContainText(/chunk: audio .* latency/);
  await expectAccessible(page);

  await page.keyboard.press('F5');
  await expect(page.getByText(/^Saved as booth\/Shop\/\d{8}-\d{6}\.wav/)).toBeVisible();
  await expect(page.getByRole('list', { name: 'Log' })).toContainText('summary: dropped: blocks 0, chunks 0');
  await page.keyboard.press('ControlOrMeta+1');
  await page.getByTitle('Every take').click();
  const takes = page.getByRole('option', { name: /wav at/ });
  await expect(takes).toHaveText([/Fresh bait/, /Fresh bait/, /finest/], { timeout: 120_000 });
  await expect(takes.nth(1).getByRole('img', { name: 'Starred' })).toBeVisible();
  expect(JSON.parse(await wordclock('status', folder, '--json')).takes).toMatchObject([
    { line: '33', scope: 'Shop', role: 'alternate', starred: false },
    { line: '33', role: 'chosen', starred: true },
    { line: '35', starred: false },
  ]);
});

test('a recording outlives captions that cannot start, and then a crash', async ({ launch, scratch }) => {
  const { app, page, folder } = await enterBooth(launch, scratch, ['shop/33.wav'], { model: 'no such model' });
  await page.keyboard.press('F5');
  await expect(page.getByRole('alert')).toContainText('The recording goes on.');
  await expect(page.getByRole('timer')).toHaveText(/0:(0[89]|1\d)/);
  await expect(readsIn(page)).toHaveText([/Recorded, but not captioned/]);
  await page.keyboard.press('F6');
  await expect(readsIn(page).getByRole('button')).toHaveAttribute('aria-pressed', 'true');
  app.process().kill('SIGKILL');
  await page.waitForEvent('close');

  const again = await launch();
  await openProject(again, folder);
  await expect(again.page.getByText(/was being recorded when Wordclock stopped/)).toBeVisible();
  const [name = ''] = await readdir(join(folder, 'booth'));
  expect((await readForModels({ path: join(folder, 'booth', name), name })).durationMs).toBeGreaterThan(7900);
  expect(JSON.parse(await wordclock('status', folder, '--json')).takes).toMatchObject([{ starred: true }]);
});

test('subtitles are translated by machine, and marked so until a person approves or retypes them', async ({
  launch,
  scratch,
}) => {
  const folder = join(scratch, 'Project');
  for (const take of ['catches/3.wav', 'shop/34.wav'])
    await cp(join(import.meta.dirname, '../resources/demo', take), join(folder, take));
  await writeFile(join(folder, 'wordclock.json'), JSON.stringify({ booth: { translator: await smallTranslator() } }));
  await wordclock('transcribe', folder, '--model', MODEL);
  const table = () => readFile(join(folder, 'out/localization.csv'), 'utf8').catch(() => '');
  const studio = await launch();
  const { page } = studio;
  await openProject(studio, folder);
  await page.keyboard.press('ControlOrMeta+4');
  await page.keyboard.press('ControlOrMeta+Shift+T');
  await page.getByRole('button', { name: 'Translate 2 lines' }).click();
  // A model this small may ramble on the first, longer line, which is then left missing.
  await expect(page.getByLabel('Translation of BarkShop34')).toHaveValue(/\p{L}/u, { timeout: 120_000 });
  await expect(page.getByText(/0 approved · [12] by machine/)).toBeVisible();
  await expect.poll(table).toMatch(/Example,es\r\n.*\r\n.*\[machine translation: es\],.+\r\n$/);
  await expectAccessible(page);

  await page.getByLabel('Translation of BarkCatches03').fill('Eso es una bota vieja.');
  await page.keyboard.press('Enter');
  await expect.poll(table).toMatch(/BarkCatches03,,Eso es una bota vieja\.\r\n.*\[machine translation: es\]/);
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(page.getByText('2 approved · 0 by machine')).toBeVisible();
  await expect.poll(table).not.toContain('machine');
});

test('the window may not open a camera', async ({ launch }) => {
  const { page } = await launch({}, ['--use-fake-device-for-media-stream']);
  const outcome = page.evaluate(() =>
    navigator.mediaDevices.getUserMedia({ audio: true, video: true }).catch((error) => error.name),
  );
  expect(await outcome).toBe('NotAllowedError');
});
