import { cp, mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Span } from '../core/transcript.ts';
import { expectAccessible, MODEL, test as withDemo, wordclock } from './fixtures.ts';
import { boxOf, dragTo, notePlays, playedAudio, press } from './takes.ts';
import { openProject } from './window.ts';

const DEMO = join(import.meta.dirname, '../resources/demo');
const HEADER_BYTES = 44;
const BYTES_PER_SECOND = 2 * 22_050;

/** Two reads at the start and three after two hours, by second. The last is the first again, 12 dB quieter. */
const READS = [
  [1, 'shop/33.wav', 1],
  [6, 'shop/35.wav', 1],
  [7201, 'idle/41.wav', 1],
  [7205, 'catches/1.wav', 1],
  [7210, 'shop/33.wav', 0.25],
] as const;
const LENGTH_SECONDS = 7215;

/** The hours between are a hole in the file, which takes no room on disk. */
async function writeRecording(path: string): Promise<void> {
  const file = await open(path, 'w');
  const header = (await readFile(join(DEMO, READS[0][1]))).subarray(0, HEADER_BYTES);
  const dataBytes = LENGTH_SECONDS * BYTES_PER_SECOND;
  header.writeUInt32LE(HEADER_BYTES - 8 + dataBytes, 4);
  header.writeUInt32LE(dataBytes, HEADER_BYTES - 4);
  await file.write(header);
  for (const [second, take, gain] of READS) {
    const samples = (await readFile(join(DEMO, take))).subarray(HEADER_BYTES);
    for (let at = 0; at < samples.length; at += 2) samples.writeInt16LE(Math.round(samples.readInt16LE(at) * gain), at);
    await file.write(samples, 0, samples.length, HEADER_BYTES + second * BYTES_PER_SECOND);
  }
  await file.truncate(HEADER_BYTES + dataBytes);
  await file.close();
}

type Session = { page: Page; folder: string; cuts: () => Promise<(Span & { label: string })[]> };

const test = withDemo.extend<{ session: Session }, { recorded: string }>({
  recorded: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'wordclock-recording-'));
      await cp(join(DEMO, 'script.md'), join(folder, 'script.md'));
      await writeRecording(join(folder, 'day1.wav'));
      await writeFile(join(folder, 'wordclock.json'), JSON.stringify({ model: MODEL }));
      await wordclock('run', folder);
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
  /** The window, at the read that starts at two hours. */
  session: async ({ recorded, scratch, launch }, use) => {
    const folder = join(scratch, 'Day');
    await cp(recorded, folder, { recursive: true });
    // A copy is hashed again, and cannot be cut until it has been.
    await wordclock('status', folder);
    const studio = await launch();
    const { page } = studio;
    await openProject(studio, folder);
    await page.getByTitle('Every take').click();
    await expect(strip(page)).toContainText('Take 1 of 5');
    await press(page, 'PageDown', 'PageDown');
    await expect(strip(page)).toContainText('Take 3 of 5 in 2:00:15');
    const cuts: Session['cuts'] = async () => {
      const labels = await readFile(join(folder, 'out/labels/RecordingDay01.audacity.txt'), 'utf8');
      return [...labels.matchAll(/^(\S+)\t(\S+)\t(\S+)/gm)].map(([, start, end, label = '']) => ({
        startMs: Math.round(1000 * Number(start)),
        endMs: Math.round(1000 * Number(end)),
        label,
      }));
    };
    await use({ page, folder, cuts });
  },
});

const strip = (page: Page) => page.getByRole('region', { name: 'Recording' });
const playback = (page: Page) => page.getByRole('toolbar', { name: 'Playback' });

async function putCursorAtWord(page: Page, index: number): Promise<void> {
  const { x, y, height } = await boxOf(page.locator('.region').nth(index));
  await page.mouse.click(x + 6, y + height - 8);
}

test('a read at two hours is drawn, played and previewed in its place', async ({ session: { page, cuts } }) => {
  const read = (await cuts())[2];
  await expect(page.getByRole('region', { name: 'Subtitle preview' })).toContainText(/rain over the hills/);
  await expect(playback(page)).not.toHaveAttribute('data-playing');
  await expect(page.locator('.clock')).toHaveText(/^(2:00:0\d\.\d\d) \/ \1$/);

  await notePlays(page);
  await press(page, 'r');
  await expect(playback(page)).toHaveAttribute('data-playing');
  await expect(playback(page)).not.toHaveAttribute('data-playing');
  // The clip holds 1 s on each side of the read, and only the read is played.
  const [audio] = await playedAudio(page);
  expect(audio?.duration).toBeCloseTo(((read?.endMs ?? 0) - (read?.startMs ?? 0)) / 1000 + 2, 2);
  expect([audio?.from, (audio?.duration ?? 0) - (audio?.currentTime ?? 0)]).toEqual([1, expect.closeTo(1, 0)]);
  await expect(strip(page).locator('canvas')).toHaveCount(2);
  await expectAccessible(page);

  await strip(page)
    .locator('.whole')
    .click({ position: { x: 1, y: 5 } });
  await expect(strip(page)).toContainText(/Take [12] of 5/);
});

test('a read is split, joined, trimmed and set aside, and each step is undone', async ({ session: { page, cuts } }) => {
  const before = await cuts();
  const [, , read] = before;
  await putCursorAtWord(page, 2);
  await press(page, 'Alt+x');
  await expect(strip(page)).toContainText('Take 3 of 6');
  await page.getByRole('button', { name: 'Join next' }).click();
  await expect(strip(page)).toContainText('Take 3 of 5');

  const end = page.locator('.outside[data-edge="endMs"] .trim');
  await dragTo(end, (await boxOf(end)).x + 60);
  await expect.poll(async () => (await cuts())[2]?.endMs).toBeGreaterThan((read?.endMs ?? 0) + 300);
  await putCursorAtWord(page, 1);
  await press(page, 'Alt+i');
  await expect.poll(async () => (await cuts())[2]?.startMs).toBeGreaterThan((read?.startMs ?? 0) + 100);
  await press(page, 'Alt+a');
  await expect(page.getByRole('button', { name: 'Set aside' })).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(async () => (await cuts())[2]?.label).toBe('aside');

  await press(page, ...new Array<string>(5).fill('ControlOrMeta+z'));
  await expect.poll(cuts).toEqual(before);
  await expect(strip(page)).toContainText('Take 3 of 5');
});

test('reads of one line are compared at matched loudness', async ({ session: { page } }) => {
  await press(page, 'PageDown', 'PageDown');
  await expect(strip(page)).toContainText('Take 5 of 5');
  await expect(playback(page)).toHaveAttribute('data-playing');
  await notePlays(page);
  await press(page, 'c');
  await expect(playback(page)).toContainText(/Turned down 1[12]\.\d dB/);
  await expect
    .poll(async () => (await playedAudio(page)).map(({ volume }) => volume))
    .toEqual([expect.closeTo(0.25, 1), 1]);
});

test("REAPER's regions replace the cuts, and a faulty list changes nothing", async ({ session: { page, cuts } }) => {
  const choose = (rows: string) =>
    page.getByLabel('Label file').setInputFiles({
      name: 'regions.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(`\ufeff#,Name,Start,End,Length\r\n${rows}`),
    });
  await press(page, 'Alt+l');
  await choose('R1,33,1.1.00,2.1.00,1.0.00');
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('Row 2 of regions.csv has "1.1.00"')).toBeVisible();
  await expectAccessible(page);
  await choose('R1,33,0:01.000,0:04.000,\r\nR2,41,2:00:01.000,2:00:03.500,');
  await page.getByRole('button', { name: 'Import' }).click();
  await expect.poll(cuts, { timeout: 120_000 }).toEqual([
    { startMs: 1000, endMs: 4000, label: '33' },
    { startMs: 7_201_000, endMs: 7_203_500, label: '41' },
  ]);
});
