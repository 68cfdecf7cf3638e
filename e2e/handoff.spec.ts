import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test, wordclock } from './fixtures.ts';
import { openProject } from './window.ts';

test('the File menu exports takes by line, and the paperwork that the command line also writes', async ({
  launch,
  demo,
}) => {
  const studio = await launch();
  await openProject(studio, demo);
  const choose = (id: string) =>
    studio.app.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);

  await choose('exportTakes');
  await expect(studio.page.getByText(/Exported \d+ takes to out\/takes/)).toBeVisible();
  expect(existsSync(join(demo, 'out/takes/33.wav'))).toBe(true);

  await choose('exportPaperwork');
  await expect(studio.page.getByText(/as-recorded script and \d+ pickups/)).toBeVisible();
  const sheets = readdirSync(join(demo, 'out/paperwork')).filter((name) => !name.startsWith('.'));
  expect(sheets).toContain('As recorded.xlsx');
  const printed = await wordclock('paperwork', demo);
  expect(sheets.filter((name) => !printed.includes(name))).toEqual([]);
});
