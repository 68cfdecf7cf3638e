import { expect } from '@playwright/test';
import { expectAccessible, showTake, test } from './fixtures.ts';
import { openProject } from './window.ts';

for (const theme of ['dark', 'light']) {
  test(`axe finds nothing serious on any screen in the ${theme} theme`, async ({ launch, demo }) => {
    const studio = await launch();
    const { page } = studio;
    if (theme === 'light')
      await studio.app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('theme')?.click());
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
    await expectAccessible(page);

    await openProject(studio, demo);
    await page.getByRole('region', { name: 'Words' }).waitFor();
    await expectAccessible(page);
    for (const key of ['?', 'ControlOrMeta+,', 'f', 'h', 'p', '2']) {
      await page.keyboard.press(key);
      await page.getByRole('dialog').waitFor();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }

    await page
      .getByRole('listbox')
      .getByRole('option', { name: /No take/ })
      .click();
    await page.getByRole('region', { name: 'Line' }).waitFor();
    await expectAccessible(page);
    for (const file of ['cutscenes/arrival.ogg', 'catches/2.wav']) {
      await showTake(page, file);
      await expectAccessible(page);
    }
    await page.getByRole('searchbox').fill('nothing has this');
    await page.getByRole('heading', { name: 'Nothing fits that filter' }).waitFor();
    await expectAccessible(page);
    await page.keyboard.press('ControlOrMeta+2');
    await page.getByLabel('Section for shop').waitFor();
    await expectAccessible(page);
  });
}
