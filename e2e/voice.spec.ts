import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible, MODEL, test } from './fixtures.ts';
import { openProject } from './window.ts';

const SCRIPT = `id,speaker,text
1,Mara,"Throw it back, it has some growing to do."
2,Tom,The Zharkul are coming over the hills.
`;

test('lines with no recording are voiced, overruled, corrected in the lexicon, exported and kept out of uploads', async ({
  launch,
  scratch,
}) => {
  const folder = join(scratch, 'Game');
  mkdirSync(folder);
  writeFileSync(join(folder, 'script.csv'), SCRIPT);
  writeFileSync(join(folder, 'wordclock.json'), JSON.stringify({ model: MODEL, voice: { seeds: 2, retrySeeds: 0 } }));
  const studio = await launch();
  const { page } = studio;
  await openProject(studio, folder);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  async function generate(outcome: RegExp): Promise<void> {
    await button(/^Generate \d/).waitFor();
    await page.keyboard.press('F9');
    await expect(page.getByText(outcome)).toBeVisible({ timeout: 400_000 });
    await page.keyboard.press('Escape');
  }

  await page.keyboard.press('ControlOrMeta+5');
  await generate(/Voiced 2 lines; 0 up to date. Rendered 4 takes/);
  await expect(page.getByText(/Heard: .*growing/)).toHaveCount(2);
  await expectAccessible(page);

  await page.keyboard.press('F10');
  await expect(button('Stop take 1')).toBeVisible();
  const file = join(folder, 'generated/1.generated.wav');
  const picked = readFileSync(file);
  await button(/^Use take/).click();
  await expect(page.getByText('Your choice')).toBeVisible();
  await expect.poll(() => readFileSync(file).equals(picked)).toBe(false);

  await button(/^Zharkul/).click();
  await expect(button('Save')).toBeDisabled();
  await page.getByLabel('Say instead, entry 1').fill('goblins');
  await expectAccessible(page);
  await button('Save').click();
  await expect(page.getByRole('option', { name: /Out of date/ })).toHaveText(/Zharkul/);
  await generate(/Voiced 1 line; 1 up to date. Rendered 2 takes/);
  await page.getByRole('option', { name: /Zharkul/ }).click();
  await expect(page.getByText('The goblins are coming over the hills.', { exact: true })).toBeVisible();

  for (const [name, shows] of [
    ['Compare runs…', /2 pieces in both, 2 with another take/],
    ['Rules…', /Weights in the score/],
    ['Cast…', /Rank the voices/],
  ] as const) {
    await button(name).click();
    await expect(page.getByRole('dialog').getByText(shows)).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  }
  await button('Export…').click();
  await page.getByLabel('Format').selectOption('qoa');
  await button('Export').click();
  await expect(page.getByText('Exported 2 generated takes to out/voice-qoa.')).toBeVisible();
  expect(existsSync(join(folder, 'out/voice-qoa/2.generated.qoa'))).toBe(true);
  await page.keyboard.press('Escape');

  await button('Open in Review').click();
  await expect(
    page.getByRole('region', { name: 'Take', exact: true }).getByText('Generated', { exact: true }),
  ).toBeVisible();
  await expect(page.getByRole('region', { name: 'Words' })).toContainText('Zharkul');

  await page.keyboard.press('ControlOrMeta+3');
  await expect(page.getByText('2 generated', { exact: true })).toBeVisible();
  await page.getByLabel('Include generated takes').check();
  await expect(page.getByText(/^\d new$/)).toBeVisible();
});
