import { expect, type Page } from '@playwright/test';
import { expectAccessible, MODEL, showTake, wordclock } from './fixtures.ts';
import { boxOf, dragTo, heardWord, press, test } from './takes.ts';
import { openProject } from './window.ts';

const SCENE = 'cutscenes/arrival.ogg';
const SCENE_MODULE = 'src/Cutscenes/CutsceneArrival.luau';
const STORY = 'monologues/legend.ogg';

const lineBar = (page: Page) => page.getByRole('region', { name: 'Lines' });
const lineText = (page: Page) => lineBar(page).locator('.cue-text');

test('lines edited by keyboard reach the module, and survive a restart and a new transcript', async ({
  open,
  launch,
  output,
  demo,
}) => {
  const { app, page } = await open(SCENE);
  await press(page, 'ArrowRight', 'ArrowRight', 'Alt+b', 'Alt+ArrowRight', 'Alt+ArrowRight', 'Alt+ArrowLeft', 'Alt+s');
  await expect(lineText(page)).toHaveText(/^this the boat/);
  await press(page, 'Alt+ArrowDown', 'Alt+m', 'Alt+n');
  await page.getByRole('textbox', { name: 'Voice 1' }).fill('Mira');
  await page.getByRole('textbox', { name: 'Voice 2' }).fill('Old "Salt"');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expect(lineText(page)).toHaveText(/^It was.*small house\.$/);
  await expectAccessible(page);

  const edited = /"Mira: Excuse me,? is",\n.*'Old "Salt": this the boat.*\n.*'Old "Salt": It was.*small house\.',\n/;
  await expect.poll(() => output(SCENE_MODULE)).toMatch(edited);
  await app.close();
  await wordclock('run', demo, '--model', MODEL, '--force');
  expect(await output(SCENE_MODULE)).toMatch(edited);

  const again = await launch();
  await openProject(again, demo);
  await showTake(again.page, SCENE);
  await press(again.page, ...new Array<string>(7).fill('ControlOrMeta+z'));
  await expect.poll(() => output(SCENE_MODULE)).toMatch(/= "Excuse me,? is this the boat to the lighthouse\?",/);
});

test('lines are split, moved, merged and given to a voice with the mouse', async ({ open, output }) => {
  const { page } = await open(SCENE);
  const [lines, words] = [page.locator('.cue'), page.locator('.region')];
  const count = await lines.count();
  const { y, height } = await boxOf(lines.first());
  await page.mouse.dblclick((await boxOf(words.nth(5))).x, y + height / 2);
  await expect(lines).toHaveCount(count + 1);
  await expect(lineText(page)).toHaveText('boat to the lighthouse?');

  await dragTo(lines.nth(1).locator('.cue-break'), (await boxOf(words.nth(2))).x);
  await expect(lineText(page)).toHaveText('is this the boat to the lighthouse?');
  await page.getByLabel('Voice of this line').selectOption('A new voice');
  await expect(lines.nth(1)).toContainText('Voice 3');
  await expect.poll(() => output(SCENE_MODULE)).toContain('= "is this the boat to the lighthouse?"');

  await lines.first().click();
  await page.getByRole('button', { name: 'Merge with next' }).click();
  await expect(lines).toHaveCount(count);
});

test('a line that is too brief or too long to read says so', async ({ open }) => {
  const { page } = await open(SCENE);
  await press(page, 'ArrowRight', 'Alt+b', 'Alt+ArrowUp');
  await expect(lineBar(page)).toContainText(/On screen for only 0\.\d s/);
  await press(page, 'Alt+m', 'Alt+m', 'Alt+m');
  await expect(lineBar(page)).toContainText('two rows hold 80');
  await press(page, 'Alt+ArrowDown', 'Alt+ArrowDown');
  await expect(lineText(page)).not.toContainText('Excuse');
  await page.getByRole('button', { name: '1 hard to read' }).click();
  await expect(lineText(page)).toContainText('Excuse');
});

test('an invented word goes at its one place, and the lines around it hold', async ({ open, output }) => {
  const { page } = await open(STORY);
  const fishes = async () => (await output('src/Monologues/MonologueLegend.luau')).match(/"fish"/g)?.length;
  expect(await fishes()).toBe(2);
  await press(page, 'ArrowRight', 'Alt+b');
  await expect(lineBar(page)).toContainText('Line 2 of');
  await heardWord(page, 'fish').click();
  await press(page, 'Delete');
  await expect.poll(fishes).toBe(1);
  expect(await output('subtitles/MonologueLegend.srt')).toMatch(/\nWhen\n[\s\S]*about a as long[\s\S]*fish wearing/);
});

test('the preview is blank in the leading silence, then types each line in place', async ({ open }) => {
  const { page } = await open(STORY);
  const preview = page.getByRole('region', { name: 'Subtitle preview' });
  await expect(preview.locator('p')).toHaveText('');
  const frames = preview.evaluate(async (element) => {
    const seen = new Map<string, number>();
    const typed = element.querySelector('.preview-typed');
    while (!typed?.textContent?.includes('boy')) {
      await new Promise(requestAnimationFrame);
      if (typed?.textContent) seen.set(typed.textContent, Math.round(typed.getBoundingClientRect().left));
    }
    return [...seen];
  });
  await press(page, 'r');
  const seen = await frames;
  expect(seen.length).toBeGreaterThan(2);
  expect(seen.filter(([text]) => !'When I was a boy,'.startsWith(text))).toEqual([]);
  expect(new Set(seen.map(([, left]) => left)).size).toBe(1);
});
