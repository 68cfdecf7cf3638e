import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { briefOf } from '../brief.ts';
import { statusOf } from '../status.ts';
import { deskWith } from '../testing/desk.ts';
import { Project } from './project.ts';
import { FEWEST_REMEMBERED_TAKES, recall } from './remembered.ts';

const SCRIPT = '# Boat\n3. Reel it in.\n4. Mind the wet boards.';

async function largeDesk() {
  const desk = await deskWith(SCRIPT, { 'boat/3.wav': 'Reel it in~ now.', 'boat/4.wav': 'Mind the wet boards.' });
  for (let at = 0; at < FEWEST_REMEMBERED_TAKES + 1; at++) desk.write(`later/${at}.wav`, String(at));
  await desk.call('scan', {});
  return desk;
}

test('a large project gives its status without being loaded, and never a stale one', async () => {
  const desk = await largeDesk();
  const changes = [
    () => desk.call('accept', desk.seen('boat/3.wav')),
    () => desk.call('undo', {}),
    () => desk.hear('boat/4.wav', 'Mind the~ dry boards.'),
    () => desk.rewriteScript(`${SCRIPT}\n5. A new line.`),
    () => desk.write('wordclock.json', '{ "minScore": 99 }'),
    () => rmSync(join(desk.folder, 'boat/4.wav')),
  ];
  async function ask() {
    await desk.call('open', { folder: desk.folder, lazily: true });
    await desk.call('scan', {});
    return { brief: await desk.call('brief', {}), status: JSON.parse(await desk.call('statusJson', {})) };
  }
  let before = await ask();
  for (const change of changes) {
    await change();
    const now = await ask();
    expect(now).not.toEqual(before);
    expect(await ask()).toEqual(now);
    const { project } = desk.studio;
    expect(project.isWhole).toBe(false);
    project.catchUp();
    expect(now).toEqual({ brief: briefOf(project), status: statusOf(project) });
    before = now;
  }
});

test('an answer is not kept if another process wrote while it was worked out', async () => {
  const desk = await largeDesk();
  const other = new Project(desk.folder);
  recall(other, 'brief', () => {
    desk.hear('boat/4.wav', 'Something else.');
    return 'stale';
  });
  expect(recall(other, 'brief', () => 'fresh')).toBe('"fresh"');
  other.close();
});
