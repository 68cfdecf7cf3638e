import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { test as base, expect, type Page } from '@playwright/test';
import type axe from 'axe-core';
import { launchStudio, type StudioWindow } from './window.ts';

/** The smallest model that hears the demo well. */
export const MODEL = 'base';

export async function wordclock(...args: string[]): Promise<string> {
  const cli = join(import.meta.dirname, '../cli/main.ts');
  return (await promisify(execFile)(process.execPath, [cli, ...args])).stdout;
}

type Fixtures = {
  scratch: string;
  /** A copy of the demo, already transcribed. */
  demo: string;
  /** Every launch in a test shares one user, as a restart would. The test fails if a page logs an error. */
  launch: (env?: Record<string, string>, args?: string[]) => Promise<StudioWindow>;
};

export const test = base.extend<Fixtures, { transcribedDemo: string }>({
  transcribedDemo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      // Naming a folder to keep it in saves transcribing it on every try, while working on a test.
      const kept = process.env.E2E_DEMO_FOLDER;
      const folder = kept ?? (await mkdtemp(join(tmpdir(), 'wordclock-demo-')));
      await wordclock('demo', folder, '--model', MODEL);
      await use(folder);
      if (!kept) await rm(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  scratch: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'wordclock-e2e-'));
    await use(folder);
    await rm(folder, { recursive: true, maxRetries: 5 });
  },
  demo: async ({ transcribedDemo, scratch }, use) => {
    const folder = join(scratch, 'Demo');
    await cp(transcribedDemo, folder, { recursive: true });
    await use(folder);
  },
  launch: async ({ scratch }, use) => {
    const launched: StudioWindow[] = [];
    await use(async (env, args) => {
      const studio = await launchStudio(join(scratch, 'user'), env, args);
      launched.push(studio);
      return studio;
    });
    for (const { app, page } of launched) if (!page.isClosed()) await app.close();
    expect(launched.flatMap((studio) => studio.errors)).toEqual([]);
  },
});

/** Shows a take by way of the list of all takes and its search field, and hands the keys back. */
export async function showTake(page: Page, file: string): Promise<void> {
  await page.getByTitle('Every take').click();
  await page.getByRole('searchbox').fill(file);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: file })).toBeVisible();
}

/** Fails on any violation that axe calls serious or critical. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(await readFile(fileURLToPath(import.meta.resolve('axe-core/axe.min.js')), 'utf8'));
  const { violations } = await page.evaluate(() => (globalThis as unknown as { axe: typeof axe }).axe.run());
  const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}
