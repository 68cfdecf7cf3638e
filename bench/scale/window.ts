import { setTimeout } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import type { StudioWindow } from '../../e2e/window.ts';
import { type Figures, measureWindow, timed } from '../studio/run.ts';

/** The smallest project's queue holds about this many. */
const ITEMS_REVIEWED = 10;
/** Long enough for the modules of the last edit to be written, so that each step is timed alone. */
const PAUSE_MS = 2500;

/** Each step is timed from outside the window, so it includes some 30 ms of Playwright's. */
export async function measureFeatures(studio: StudioWindow, folder: string): Promise<Figures> {
  const { page, app } = studio;
  const { keyboard } = page;
  const figures = await measureWindow(studio, folder, ITEMS_REVIEWED);
  const dialog = page.getByRole('dialog');
  const choose = (id: string): Promise<void> =>
    app.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);

  async function time(name: string, act: () => Promise<void>, shown: Locator): Promise<void> {
    figures[name] = await timed(async () => {
      await act();
      // Not waitFor, which looks ever more seldom.
      while ((await shown.count()) === 0) await setTimeout(10);
    });
  }

  await setTimeout(PAUSE_MS);
  const search = (): Promise<void> => page.getByRole('searchbox').fill('rec107919');
  await time('Search the list', search, page.getByRole('heading', { name: 'rec107919' }));
  await keyboard.press('Enter');
  await keyboard.press('ArrowRight');
  await keyboard.press('t');
  await page.getByRole('region', { name: 'Words' }).getByRole('textbox').fill('harbour');
  await time('Type over a word', () => keyboard.press('Enter'), page.getByText('Saved: Edit words'));
  const retyped = page.getByRole('region', { name: 'Words' }).filter({ hasNotText: 'harbour' });
  await time('Undo', () => keyboard.press('ControlOrMeta+Z'), retyped);

  await setTimeout(PAUSE_MS);
  await keyboard.press('h');
  await dialog.getByLabel('Heard as').fill('bait');
  const fix = dialog.getByRole('button', { name: /^Fix [1-9]/, disabled: false });
  await time('Fix a name everywhere: preview', () => dialog.getByLabel('Should be').fill('lure'), fix);
  await time('Fix a name everywhere: apply', () => keyboard.press('Enter'), page.getByText('Saved: Replace'));

  await setTimeout(PAUSE_MS);
  await time('Script dialog', () => choose('script'), dialog.getByRole('button', { name: /lines in/ }));
  await keyboard.press('Escape');
  await time('Coverage', () => choose('showCoverage'), page.locator('.coverage-line'));
  await time('Upload plan', () => choose('showUpload'), page.getByRole('complementary', { name: 'Destination' }));
  await time('Export paperwork', () => choose('exportPaperwork'), page.getByText(/as-recorded script and/));
  await time('Export takes again', () => choose('exportTakes'), page.getByText(/Exported [\d,]+ takes/));
  return figures;
}
