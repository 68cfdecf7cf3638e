import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreTake } from '../../core/matching/score.ts';
import { deriveTakes } from '../../core/takes/derive.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { Studio } from '../studio.ts';
import { deskWith } from '../testing/desk.ts';

const SCRIPT = '# Boat\n3. Reel it in.\n4. Mind the wet boards.\n# Idle\n3. Looks like rain.';

test('equal names in two folders are separate takes, and only the overwritten one loses approval', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/3.wav': 'Reel it in.', 'idle/3.wav': 'Looks like rain.' });
  for (const file of ['boat/3.wav', 'idle/3.wav']) await desk.call('accept', desk.seen(file));
  const original = readFileSync(join(desk.folder, 'boat/3.wav'));
  await desk.record({ 'boat/3.wav': 'Reel it in.' });
  expect(desk.studio.project.takes.map((take) => take.review)).toEqual(['auto', 'heard']);

  desk.write('boat/3.wav', original);
  await desk.call('scan', {});
  expect(desk.take('boat/3.wav').review).toBe('heard');
});

test('a file keeps its decisions when it is moved, and a copy does not take them', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/3.wav': 'Reel it in.' });
  await desk.call('accept', desk.seen('boat/3.wav'));
  mkdirSync(join(desk.folder, 'Šimon'));
  renameSync(join(desk.folder, 'boat/3.wav'), join(desk.folder, 'Šimon/釣り #3.WAV'));
  await desk.call('scan', {});
  copyFileSync(join(desk.folder, 'Šimon/釣り #3.WAV'), join(desk.folder, 'boat/copy.wav'));
  await desk.call('scan', {});
  expect(desk.take('Šimon/釣り #3.WAV').review).toBe('heard');
  expect(desk.take('boat/copy.wav')).toMatchObject({ decision: {}, words: { length: 3 } });
});

test('clutter is passed over, audio that cannot be read is named, and a looping link ends', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/3.wav': 'Reel it in.' });
  for (const file of ['boat/._3.wav', '.DS_Store', 'boat/3.wav.reapeaks', '__MACOSX/3.wav', 'out/3.wav', 'boat/4.wma'])
    desk.write(file, 'x');
  symlinkSync(desk.folder, join(desk.folder, 'boat/again'), 'junction');
  expect(await desk.call('scan', {})).toMatchObject([
    { code: 'audio-unsupported', message: expect.stringContaining('boat/4.wma') },
  ]);
  expect(desk.studio.project.takes.map((take) => take.file)).toEqual(['boat/3.wav']);
});

test("one process sees another's decisions", async () => {
  const desk = await deskWith(SCRIPT, { 'boat/3.wav': 'Reel it in.' });
  const other = new Studio();
  await other.call('open', { folder: desk.folder });
  await other.call('accept', desk.seen('boat/3.wav'));
  await other.switchTo(null);
  expect((await desk.call('status', {})).takes[0].review).toBe('heard');
});

test('a database from a newer release is refused untouched', async () => {
  const desk = await deskWith(SCRIPT, {});
  desk.studio.project.database.pragma('user_version = 999');
  await desk.call('close', {});
  const bytes = () => readFileSync(join(desk.folder, '.wordclock/project.db'));
  const before = bytes();
  await expect(desk.restart()).rejects.toMatchObject({ problem: { code: 'database-newer' } });
  expect(bytes().equals(before)).toBe(true);
});

test.each([
  ['.wordclock/project.db', 'Not a database, though long enough to be looked at.'.repeat(9), /project\.db/],
  ['wordclock.json', '{ "minscore": 70 }', /wordclock\.json.*minscore/],
  ['wordclock.json', '{ "minScore": 70, }', /wordclock\.json/],
])('a damaged %s is named', async (file, content, message) => {
  const desk = await deskWith(SCRIPT, {});
  await desk.call('close', {});
  desk.write(file, content);
  await expect(desk.restart()).rejects.toThrow(message);
});

test('a project cannot make Wordclock write outside it', async () => {
  const desk = await deskWith(SCRIPT, {});
  const elsewhere = scratchFolder();
  await desk.call('close', {});
  rmSync(join(desk.folder, '.wordclock'), { recursive: true });
  symlinkSync(elsewhere, join(desk.folder, '.wordclock'), 'junction');
  await expect(desk.restart()).rejects.toMatchObject({ problem: { code: 'link-in-project' } });
  expect(readdirSync(elsewhere)).toEqual([]);
});

test('after any edits, the takes equal those worked out from nothing, and each line has one chosen take', async () => {
  const heard = [
    'Reel it in.',
    'Reel it in now.',
    'Mind the boards.',
    'Looks like rain.',
    'Something else.',
    'Reel it in.',
  ];
  const files = ['boat/a.wav', 'boat/b.wav', 'boat/c.wav', 'idle/a.wav', 'misc/a.wav', 'boat/a (v2).wav'];
  const desk = await deskWith(SCRIPT, Object.fromEntries(files.map((file, at) => [file, heard[at]])));
  const { project } = desk.studio;
  const step = fc.record({
    name: fc.constantFrom('accept', 'choose', 'setLine', 'markWordless', 'pickUpTake', 'undo', 'redo'),
    file: fc.constantFrom(...files),
    lineKey: fc.constantFrom(null, ...project.lines.map((line) => line.key)),
    ifHeld: fc.constantFrom('swap', 'alternate'),
  });
  for (const { name, file, ...choice } of fc.sample(step, { seed: 7, numRuns: 250 })) {
    await desk.call(name, { ...desk.seen(file), ...choice, note: '' });
    const lookups = { score: (_id, text, lines) => scoreTake(text, lines), acousticsOf: () => null };
    expect(project.takes).toEqual(deriveTakes(project.derivation.inputs, lookups, null).takes);
    const chosen = project.takes.filter((take) => take.role === 'chosen').flatMap((take) => take.line?.id ?? []);
    expect(new Set(chosen).size).toBe(chosen.length);
  }
  const before = project.takes;
  await desk.restart();
  expect(desk.studio.project.takes).toEqual(before);
});
