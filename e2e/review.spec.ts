import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Status } from '../studio/status.ts';
import { test, wordclock } from './fixtures.ts';
import { openProject } from './window.ts';

const statusOf = async (folder: string): Promise<Status> => JSON.parse(await wordclock('status', folder, '--json'));

const selectedKey = (page: Page) => page.getByRole('listbox').getAttribute('aria-activedescendant');

async function moduleText(folder: string, name: string): Promise<string> {
  const source = await readFile(join(folder, 'out/src/Barks', `${name}.luau`), 'utf8');
  return [...source.matchAll(/Text = "(.+?)", Duration/g)].map(([, text]) => text).join(' ');
}

test('the demo is reviewed to an empty queue by keyboard alone, and every decision reaches its module', async ({
  launch,
  demo,
}) => {
  let studio = await launch();
  await openProject(studio, demo);
  const { page } = studio;
  const { keyboard } = page;
  const words = page.getByRole('region', { name: 'Words' });
  const dialog = page.getByRole('dialog');
  await expect(page.getByRole('listbox').getByRole('option').first()).toContainText('Changed negation');

  const edits: Record<string, () => Promise<void>> = {
    'shop/37.wav': async () => {
      await keyboard.press('u');
      await expect(words.getByRole('button', { name: "can't" })).toBeVisible();
    },
    'shop/34.wav': async () => {
      await keyboard.press('t');
      await words.getByRole('textbox').waitFor();
      await keyboard.type('fifty shiny');
      await keyboard.press('Enter');
    },
    'idle/pickup.wav': () => keyboard.press('n'),
    'greetings/2.wav': async () => {
      await keyboard.press('h');
      await expect(dialog.getByLabel('Should be')).toHaveValue('Brindlewick');
      await expect(dialog.getByRole('button', { name: /^Fix [1-9]/ })).toBeEnabled();
      await keyboard.press('Enter');
      await dialog.waitFor({ state: 'hidden' });
    },
  };
  const visited: string[] = [];
  const empty = page.getByRole('heading', { name: 'The queue is empty' });
  while (!(await empty.isVisible())) {
    const key = await selectedKey(page);
    const title = (await page.locator('.take-panel h2, .empty h2').textContent()) ?? '';
    if (visited.length > 0 && key?.startsWith('take:'))
      await page.locator(`[data-playing="${key.slice(5)}"]`).waitFor();
    visited.push(title);
    await edits[title]?.();
    await keyboard.press('Enter');
    await page.locator(`[id="${key}"]`).waitFor({ state: 'detached' });
  }
  expect(visited).toEqual(expect.arrayContaining(Object.keys(edits)));
  await studio.app.close();

  expect(await moduleText(demo, 'BarkShop37')).toBe("I can't buy that fish from you.");
  await rm(join(demo, 'out'), { recursive: true });
  studio = await launch();
  await studio.page.getByRole('navigation', { name: 'Recent' }).getByRole('button').press('Enter');
  await expect(studio.page.getByRole('heading', { name: 'The queue is empty' })).toBeVisible();
  await expect.poll(() => moduleText(demo, 'BarkShop37').catch(() => '')).toBe("I can't buy that fish from you.");
  await expect.poll(() => moduleText(demo, 'BarkShop34').catch(() => '')).toBe('That will be fifty shiny coins.');
  await studio.app.close();
  expect(await moduleText(demo, 'BarkIdlePickup')).toBe('');
  expect(await moduleText(demo, 'BarkGreetings02')).toContain(' Brindlewick ');

  const { takes, lines } = await statusOf(demo);
  const heard = takes.filter((take) => take.review === 'heard').map((take) => take.file);
  expect(heard.sort()).toEqual(visited.filter((title) => title.includes('/')).sort());
  expect(lines.filter((line) => line.state === 'pickup')).toMatchObject([
    { text: expect.stringContaining('Throw it back') },
  ]);
});

test('killing the app loses no edit that it showed as saved, and undo still reaches them', async ({ launch, demo }) => {
  let shown = '';
  for (const [round, edits] of [1, 4, 2].entries()) {
    const studio = await launch();
    await openProject(studio, demo);
    const { page } = studio;
    await page.getByRole('heading', { name: 'shop/37.wav' }).waitFor();
    await page.keyboard.press('ArrowLeft');
    const words = page.getByRole('region', { name: 'Words' });
    for (let edit = 0; edit < edits; edit++) {
      shown = `word${'abc'[round]}${'wxyz'[edit]}`;
      await page.keyboard.press('t');
      await words.getByRole('textbox').fill(shown);
      await page.keyboard.press('Enter');
      await words.getByRole('button', { name: shown }).waitFor();
    }
    // With further edits on their way, so that the kill lands among writes.
    for (let nudge = 0; nudge < 5; nudge++) await page.keyboard.press('ControlOrMeta+Shift+ArrowLeft');
    studio.app.process().kill('SIGKILL');
    await page.waitForEvent('close');
    expect((await statusOf(demo)).takes.find((take) => take.file === 'shop/37.wav')?.text).toContain(shown);
  }

  const studio = await launch();
  await openProject(studio, demo);
  const undo = studio.page.getByRole('button', { name: 'Undo' });
  await expect(async () => {
    await studio.page.keyboard.press('ControlOrMeta+Z');
    expect(await undo.isDisabled()).toBe(true);
  }).toPass({ intervals: [50] });
  await expect(studio.page.getByRole('listbox').getByRole('option').first()).toContainText(
    'I can buy that fish from you.',
  );
});
