import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible, test } from './fixtures.ts';
import { openProject } from './window.ts';

test('a sheet with unknown columns is previewed, mapped and remembered', async ({ launch, demo }, info) => {
  const rows = [
    'Nr;Szene;Entwurf;Fassung',
    '33;Shop;Bait for sale.;Fresh bait, dug up last night.',
    '90;Shop;Bye now.;(waves)',
  ];
  await writeFile(join(demo, 'zeilen.csv'), rows.join('\n'));
  const studio = await launch();
  const { page } = studio;
  await openProject(studio, demo);
  await page.keyboard.press('ControlOrMeta+I');
  const dialog = page.getByRole('dialog', { name: 'Script' });
  await expect(dialog.getByRole('button', { name: '18 lines in 4 sections' })).toBeVisible();
  await page.screenshot({ path: info.outputPath('lines.png') });

  await dialog.getByLabel('Read from').selectOption('zeilen.csv');
  await expect(dialog.getByRole('status')).toContainText('column of spoken text');
  await expect(dialog.getByRole('button', { name: 'Use this script' })).toBeDisabled();
  await page.screenshot({ path: info.outputPath('problem.png') });
  await dialog.getByLabel('Spoken text').selectOption('Fassung');
  await dialog.getByRole('button', { name: 'Would change: 1 line added, 1 changed, 17 cut' }).click();
  await expect(dialog.getByRole('region', { name: 'Changes' })).toContainText('dug up last night');
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath('changes.png') });

  await dialog.getByRole('button', { name: 'Use this script' }).click();
  await expect(dialog).toBeHidden();
  expect(JSON.parse(await readFile(join(demo, 'wordclock.json'), 'utf8'))).toMatchObject({
    script: 'zeilen.csv',
    scriptMapping: { columns: { text: 'Fassung' } },
  });
  await page.keyboard.press('ControlOrMeta+I');
  await expect(dialog.getByRole('button', { name: /^Last import: 1 line added/ })).toBeVisible();
});

test('cells pasted from a spreadsheet become the script', async ({ launch, demo }, info) => {
  const studio = await launch();
  const { page, app } = studio;
  await openProject(studio, demo);
  await page.keyboard.press('ControlOrMeta+I');
  const dialog = page.getByRole('dialog', { name: 'Script' });
  await dialog.getByLabel('Read from').selectOption('Pasted text');
  await app.evaluate(({ clipboard }) => clipboard.writeText('007\tMira\tRun, now!\n008\tTom\tWhy?\n009\tMira\tBees!'));
  await dialog.getByRole('textbox').focus();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(dialog.getByRole('region', { name: 'Lines' })).toContainText('007MiraRun, now!');
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath('paste.png') });
  await dialog.getByRole('button', { name: 'Use this script' }).click();
  await expect(dialog).toBeHidden();
  await page.keyboard.press('ControlOrMeta+2');
  await expect(page.getByText('Bees!')).toBeVisible();
});
