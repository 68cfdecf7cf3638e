import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible } from './fixtures.ts';
import { press, test } from './takes.ts';

const INDEX = 'src/Index.luau';

test("a line's takes play back to back, and the one that is chosen stands for the line", async ({ open, output }) => {
  const { page } = await open('catches/2.wav');
  await press(page, 'c');
  await expect(page.getByRole('heading', { name: 'catches/2 alt.wav' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'catches/2.wav' })).toBeVisible();
  await press(page, 'v');
  await expect.poll(() => output(INDEX)).toContain('["catches-2"] = Barks.BarkCatches02,');
  await page.getByRole('complementary', { name: 'Match' }).getByRole('button', { name: '2 alt.wav' }).click();
  await press(page, 'v');
  await expect.poll(() => output(INDEX)).toContain('["catches-2"] = Barks.BarkCatches02Alt,');
});

test('choosing a line that another take holds offers a swap, which one undo takes back', async ({ open, output }) => {
  const { page } = await open('shop/33.wav');
  const before = await output(INDEX);
  await press(page, 'f');
  await page.getByRole('combobox', { name: 'Words, id' }).fill('pockets');
  await press(page, 'Enter');
  await expect(page.getByRole('dialog')).toContainText('shop/36.mp3');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Swap' }).click();
  await expect.poll(() => output(INDEX)).toContain('["36"] = Barks.BarkShop33,');
  expect(await output(INDEX)).toContain('["33"] = Barks.BarkShop36,');
  await press(page, 'ControlOrMeta+z');
  await expect.poll(() => output(INDEX)).toBe(before);
});

test('a threshold shows what it would change, and changes nothing until it is applied', async ({ open, demo }) => {
  const { page } = await open('monologues/legend.ogg');
  const take = page.getByRole('region', { name: 'Take', exact: true });
  const changes = page.getByRole('group', { name: 'Takes that would change' });
  for (const isApplied of [false, true]) {
    await expect(take).toContainText('Accepted automatically');
    await press(page, 'ControlOrMeta+,');
    await page.getByLabel('Minimum confidence').fill('1');
    await expect(changes).toContainText('monologues/legend.ogg');
    await press(page, isApplied ? 'Enter' : 'Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  await expect(take).toContainText('Needs hearing');
  expect(JSON.parse(await readFile(join(demo, 'wordclock.json'), 'utf8'))).toMatchObject({ minConfidence: 1 });
});

test('a folder can be tied to another section or kind', async ({ open, output }) => {
  const { page } = await open('shop/33.wav');
  await press(page, 'ControlOrMeta+2');
  await page.getByLabel('Section for shop').selectOption('Idle');
  await expect.poll(() => output(INDEX)).not.toContain('["33"]');
  await page.getByLabel('Section for shop').selectOption('Shop');
  await page.getByLabel('Kind for shop').selectOption('monologue');
  await expect.poll(() => output(INDEX)).toContain('["33"] = Monologues.MonologueShop33,');
  expect(await output('src/Barks/BarkShop33.luau')).toBe('');
});
