import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { CDPSession, Page } from '@playwright/test';
import { answerFolderDialog, launchStudio, type StudioWindow } from '../../e2e/window.ts';
import { scrollFrames, timeNextTake } from './in-page.ts';
import { buildLargeProject } from './large-project.ts';

/** Far quicker than anyone listens, so that saving and prefetching have little time to finish. */
const KEY_GAP_MS = 200;

export type Figures = Record<string, string>;

export const ms = (value: number): string => `${Math.round(value)} ms`;
export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;

export async function timed(work: () => unknown): Promise<string> {
  const startedAt = performance.now();
  await work();
  return ms(performance.now() - startedAt);
}

async function pressForTake({ page }: StudioWindow, key: string, playing: boolean): Promise<number> {
  const timing = await page.evaluateHandle(`({ done: (${timeNextTake})(${playing}) })`);
  await page.keyboard.press(key);
  const elapsedMs = await timing.evaluate((waiting) => (waiting as { done: Promise<number> }).done);
  await timing.dispose();
  return elapsedMs;
}

type PlaywrightInternals = {
  _connection: { toImpl: (page: Page) => { delegate: { _mainFrameSession: { _client: CDPSession } } } };
};

/** Playwright has the page keep a copy of every response, which reads as a leak of each take's audio. It has no option against that. */
async function stopRecordingResponses(page: Page): Promise<void> {
  const { delegate } = (page as unknown as PlaywrightInternals)._connection.toImpl(page);
  await delegate._mainFrameSession._client.send('Network.disable');
}

/** After collecting garbage in the page, so that only what is held counts. */
export async function memoryOf({ app, page }: StudioWindow): Promise<string> {
  await page.requestGC();
  await setTimeout(2000);
  const processes = await app.evaluate((electron) => electron.app.getAppMetrics());
  const megabytesOf = (type: string): number =>
    Math.round((processes.find((one) => one.type === type)?.memory.workingSetSize ?? 0) / 1024);
  return `main ${megabytesOf('Browser')} MB, window ${megabytesOf('Tab')} MB`;
}

export async function measureWindow(studio: StudioWindow, folder: string, items: number): Promise<Figures> {
  const { page } = studio;
  const figures: Figures = {};
  await stopRecordingResponses(page);
  await answerFolderDialog(studio, folder);
  await setTimeout(1000);
  figures['Open, to the first take drawn'] = ms(await pressForTake(studio, 'ControlOrMeta+O', false));

  const latencies: number[] = [];
  for (let item = 1; item <= items; item++) {
    await setTimeout(KEY_GAP_MS);
    latencies.push(await pressForTake(studio, 'Enter', true));
    if (item === Math.ceil(items / 5) || item % 250 === 0)
      figures[`Memory after ${item} items`] = await memoryOf(studio);
  }
  figures['Enter, to the next take drawn and playing'] =
    `median ${ms(percentile(latencies, 0.5))}, p95 ${ms(percentile(latencies, 0.95))}`;

  await page.getByTitle('Every take').click();
  await setTimeout(4000);
  const frames = await page.getByRole('listbox').evaluate(scrollFrames);
  const perSecond = (1000 * frames.length) / frames.reduce((sum, frame) => sum + frame);
  figures['Scrolling the list'] = `${perSecond.toFixed(1)} frames a second, longest ${ms(Math.max(...frames))}`;

  await page.keyboard.press('ControlOrMeta+,');
  const preview = page.locator('dialog p[role="status"][aria-busy="false"]');
  await preview.waitFor();
  figures['Rematch: preview a threshold'] = await timed(async () => {
    await page.getByLabel('Minimum lead').fill('50');
    await preview.filter({ hasNotText: 'No take' }).waitFor();
  });
  figures['Rematch: apply it'] = await timed(async () => {
    await page.getByRole('button', { name: 'Apply' }).click();
    await page.getByText('Saved: Settings').waitFor();
  });
  // So that a project which is kept measures the same next time.
  await page.evaluate(`(async () => { while ((await wordclock.call('undo', {})).value); })()`);
  return figures;
}

/** Times the built app on a large project: `--takes N`, `--items N` to review, `--folder` to keep the project in. */
export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { takes: text, items: text, folder: text } });
  const scratch = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  const folder = values.folder ?? join(scratch, 'project');
  try {
    if (!existsSync(folder)) await buildLargeProject(folder, Number(values.takes ?? 10_000));
    const studio = await launchStudio(join(scratch, 'user'));
    const figures = await measureWindow(studio, folder, Number(values.items ?? 500)).finally(() => studio.app.close());
    const cli = join(import.meta.dirname, '../../cli/main.ts');
    for (const command of ['status', 'run']) {
      figures[`wordclock ${command}`] = await timed(() =>
        execFileSync(process.execPath, [cli, command, folder], { stdio: 'ignore' }),
      );
    }
    console.table(figures);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
