import { expect, type Page } from '@playwright/test';
import { expectAccessible, showTake } from './fixtures.ts';
import { boxOf, dragTo, heardWord, notePlays, playedAudio, press, test } from './takes.ts';

/** "Nice catch, that's a big one!" */
const BARK = 'catches/1.wav';

type Word = { text: string; start: number; end: number };
type Output = (path: string) => Promise<string>;

async function exportedWords(output: Output, file = BARK): Promise<Word[]> {
  const { takes }: { takes: { file: string; cues: { words: Word[] }[] }[] } = JSON.parse(
    await output('subtitles.json'),
  );
  return takes.find((take) => take.file === file)?.cues.flatMap((cue) => cue.words) ?? [];
}

const clock = async (page: Page): Promise<number> => Number.parseFloat(await page.locator('.clock').innerText());
const playback = (page: Page) => page.getByRole('toolbar', { name: 'Playback' });

test("a word's edges follow a drag, the nudge keys and the cursor", async ({ open, output }) => {
  const { page } = await open(BARK);
  const before = await exportedWords(output);
  const [first, last] = [before[0], before.at(-1)];
  if (!first || !last) throw new Error('The bark has no words.');
  const region = await boxOf(page.locator('.region').first());
  const pixelsPerSecond = region.width / (first.end - first.start);
  const firstStart = async () => (await exportedWords(output))[0]?.start;

  await dragTo(page.locator('.edge[data-edge="startMs"]').first(), region.x + 0.1 * pixelsPerSecond);
  await expect.poll(firstStart).toBeCloseTo(first.start + 0.1, 1.7);
  const dragged = (await firstStart()) ?? 0;
  await press(page, 'ControlOrMeta+ArrowLeft', 'ControlOrMeta+ArrowLeft', 'ControlOrMeta+ArrowLeft');
  await expect.poll(firstStart).toBeCloseTo(dragged - 0.03, 4);

  await heardWord(page, last.text).click();
  await page.mouse.click(region.x + (last.end + 0.1 - first.start) * pixelsPerSecond, region.y + region.height / 2);
  await press(page, 'F12');
  await expect.poll(async () => (await exportedWords(output)).at(-1)?.end).toBeCloseTo(last.end + 0.1, 1.7);

  await press(page, ...new Array<string>(5).fill('ControlOrMeta+z'));
  await expect.poll(() => exportedWords(output)).toEqual(before);
});

test('a click on an edge, or a drag called off with Escape, changes nothing', async ({ open }) => {
  const { page } = await open(BARK);
  const edge = page.locator('.edge[data-edge="startMs"]').first();
  const { x, y } = await boxOf(edge);
  await page.mouse.move(x + 1, y + 80);
  await page.mouse.down();
  await page.mouse.move(x + 2, y + 81);
  await page.mouse.up();
  await page.mouse.down();
  await page.mouse.move(x + 30, y + 80);
  await press(page, 'Escape');
  await page.mouse.up();
  // Edits are saved in order, so once this one is undone there must be none before it.
  await press(page, 'n');
  await expect(page.locator('.region')).toHaveCount(0);
  await press(page, 'ControlOrMeta+z');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
  expect((await boxOf(edge)).x).toBe(x);
});

test('words are inserted, split, merged and deleted, and each keeps a time of its own', async ({ open, output }) => {
  const { page } = await open(BARK);
  const texts = async () => (await exportedWords(output)).map(({ text }) => text).join(' ');
  const before = await exportedWords(output);
  await heardWord(page, 'big').click();
  await press(page, 'Delete');
  await expect.poll(texts).toMatch(/ a one/);
  await heardWord(page, 'a').click();
  await press(page, 'i');
  await page.getByLabel('Insert after').fill('big');
  await press(page, 'Enter');
  await expect.poll(texts).toMatch(/ a big one/);
  expect((await exportedWords(output))[4]?.start).toBeCloseTo(before[4]?.start ?? 0, 0.7);

  await heardWord(page, 'Nice').click();
  await press(page, 'b');
  await expect(page.getByLabel('Type a space')).toBeFocused();
  await press(page, 'Space', 'Enter');
  await expect.poll(texts).toMatch(/^Ni ce catch/);
  const starts = (await exportedWords(output)).map(({ start }) => start);
  expect(starts).toEqual([...new Set(starts)].sort((a, b) => a - b));
  await press(page, 'm');
  await expect.poll(texts).toMatch(/^Nice catch/);
});

test('a selection plays to its end, loops, and slows without changing pitch', async ({ open, output }) => {
  const { page } = await open(BARK);
  const [, word] = await exportedWords(output);
  await notePlays(page);
  await press(page, 'ArrowRight', 's');
  await expect.poll(() => clock(page)).toBeCloseTo(word?.end ?? 0, 1.9);
  await expect(playback(page)).not.toHaveAttribute('data-playing');

  await press(page, 'l', '[', '[', 's');
  await expect.poll(async () => (await playedAudio(page)).length).toBeGreaterThan(3);
  expect((await playedAudio(page)).at(-1)).toMatchObject({ playbackRate: 0.5, preservesPitch: true });
  expect(await clock(page)).toBeLessThan((word?.end ?? 0) + 0.3);
  await press(page, 'Space');
  await expect(playback(page)).not.toHaveAttribute('data-playing');
});

test('the cursor trails the decoder by the latency offset', async ({ open }) => {
  const { page } = await open('monologues/legend.ogg');
  await press(page, 'ControlOrMeta+,');
  await page.getByLabel('Latency offset').fill('400');
  await press(page, 'Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await notePlays(page);
  await press(page, 'r');
  await expect.poll(() => clock(page)).toBeGreaterThan(0.5);
  const lag = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return (
        (played[0]?.audio.currentTime ?? 0) - Number.parseFloat(document.querySelector('.clock')?.textContent ?? '')
      );
    });
  await expect.poll(lag).toBeCloseTo(0.4, 1);
});

test('a long take opens with legible words, and the view follows the selection and the zoom', async ({ open }) => {
  const { page } = await open('monologues/legend.ogg');
  const selected = page.locator('.region[data-selected="true"] .label');
  await expect(page.locator('.region').getByText('grandmother')).toBeVisible();
  await heardWord(page, 'wearing').click();
  await expect(selected).toBeInViewport({ ratio: 0.9 });
  const { width } = await boxOf(selected);
  await expect(playback(page)).not.toHaveAttribute('data-playing');
  await press(page, '=', '=');
  await expect.poll(async () => (await boxOf(selected)).width / width).toBeCloseTo(4, 0);
  await expect(selected).toBeInViewport({ ratio: 0.9 });

  await press(page, ...new Array<string>(8).fill('-'));
  await expect(page.locator('.region').first()).toBeInViewport();
  await expect(page.locator('.region').last()).toBeInViewport();
  await showTake(page, BARK);
  await expect(page.locator('.region').last()).toBeInViewport();
});

test('zooming with the wheel keeps the sound under the pointer', async ({ open }) => {
  const { page } = await open(BARK);
  const word = page.locator('.region').nth(4);
  const before = await boxOf(word);
  await page.mouse.move(before.x, before.y + 80);
  await page.keyboard.down('Control');
  for (let step = 0; step < 4; step++) await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(async () => (await boxOf(word)).width / before.width).toBeGreaterThan(2);
  await expect.poll(async () => Math.abs((await boxOf(word)).x - before.x)).toBeLessThan(6);
});

test('the spectrogram is drawn for each take, in the light theme too', async ({ open }) => {
  const { page } = await open(BARK);
  await press(page, 'ControlOrMeta+,');
  await page.getByLabel('Theme').selectOption('light');
  await press(page, 'Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  // Only the spectrogram has strong reds: the wave is blue.
  const redPixels = () =>
    page.locator('.waveform canvas').evaluateAll((canvases: HTMLCanvasElement[]) => {
      const pixels = canvases.flatMap((canvas) =>
        canvas.width * canvas.height > 0
          ? [...(canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [])]
          : [],
      );
      return pixels.filter((red, at) => at % 4 === 0 && red > 200 && (pixels[at + 2] ?? 0) < 150).length;
    });
  expect(await redPixels()).toBe(0);
  await press(page, 'g');
  await expect.poll(redPixels).toBeGreaterThan(500);
  const first = await redPixels();
  await showTake(page, 'shop/33.wav');
  await expect.poll(async () => [0, first].includes(await redPixels())).toBe(false);
  await expectAccessible(page);
  await press(page, 'g');
  await expect.poll(redPixels).toBe(0);
});
