import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { showTake, test as withDemo } from './fixtures.ts';
import { openProject, type StudioWindow } from './window.ts';

type Fixtures = {
  /** Opens the demo at one take. */
  open: (file: string) => Promise<StudioWindow>;
  /** A file of the demo's `out/`, or nothing while it does not exist. The studio writes it soon after each edit. */
  output: (path: string) => Promise<string>;
};

export const test = withDemo.extend<Fixtures>({
  open: async ({ launch, demo }, use) => {
    await use(async (file) => {
      const studio = await launch();
      await openProject(studio, demo);
      await showTake(studio.page, file);
      await expect(studio.page.locator('.surface[data-drawn]')).toBeVisible();
      return studio;
    });
  },
  output: async ({ demo }, use) => {
    await use((path) => readFile(join(demo, 'out', path), 'utf8').catch(() => ''));
  },
});

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export const heardWord = (page: Page, text: string): Locator =>
  page.getByRole('region', { name: 'Words' }).getByRole('button', { name: text, exact: true }).first();

export async function boxOf(locator: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on screen.`);
  return box;
}

export async function dragTo(handle: Locator, toX: number): Promise<void> {
  const { mouse } = handle.page();
  const { x, y, width, height } = await boxOf(handle);
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(toX, y + height / 2, { steps: 5 });
  await mouse.up();
}

declare global {
  /** In the page, once `notePlays` has run. */
  var played: { audio: HTMLMediaElement; from: number; volume: number }[];
}

/** The audio elements are not in the page, so they are noted as they start. */
export async function notePlays(page: Page): Promise<void> {
  await page.evaluate(() => {
    globalThis.played = [];
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function (this: HTMLMediaElement) {
      played.push({ audio: this, from: this.currentTime, volume: this.volume });
      return play.call(this);
    };
  });
}

type Played = Pick<HTMLMediaElement, 'volume' | 'currentTime' | 'duration' | 'playbackRate' | 'preservesPitch'> & {
  from: number;
};

export const playedAudio = (page: Page): Promise<Played[]> =>
  page.evaluate(() =>
    played.map(({ audio: { currentTime, duration, playbackRate, preservesPitch }, from, volume }) => ({
      from,
      volume,
      currentTime,
      duration,
      playbackRate,
      preservesPitch,
    })),
  );
