import { expect, test } from 'vitest';
import { deskWith } from '../testing/desk.ts';

const REEL = 'Reel it in nice and slow.';
const MIND = 'Mind the wet boards.';
const SCRIPT = `# Boat\n1. ${REEL}\n2. ${MIND}\n# Shop\n3. Fresh bait today.`;

const standing = (take) => [take.line?.id ?? null, take.match.state, take.role, take.review];

test('accepted automatically and heard by a person stay distinct', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL, 'boat/b.wav': MIND });
  await desk.call('accept', desk.seen('boat/a.wav'));
  expect(standing(desk.take('boat/a.wav'))).toEqual(['1', 'manual', 'chosen', 'heard']);
  expect(standing(desk.take('boat/b.wav'))).toEqual(['2', 'auto', 'chosen', 'auto']);
});

test('a spare read displaces nobody, becomes an alternate when accepted, and can then be chosen', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL, 'boat/b.wav': 'Reel it in nice and slowly.' });
  expect(standing(desk.take('boat/b.wav'))).toEqual(['1', 'review', 'alternate', 'doubtful']);
  await desk.call('accept', desk.seen('boat/b.wav'));
  expect(standing(desk.take('boat/a.wav'))).toEqual(['1', 'auto', 'chosen', 'auto']);
  expect(standing(desk.take('boat/b.wav'))).toEqual(['1', 'manual', 'alternate', 'heard']);
  await desk.call('choose', desk.seen('boat/b.wav'));
  expect([desk.take('boat/a.wav').role, desk.take('boat/b.wav').role]).toEqual(['alternate', 'chosen']);
});

test('choosing a line that another take holds says so, and a swap exchanges the lines', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL, 'boat/b.wav': MIND });
  const choice = { ...desk.seen('boat/a.wav'), lineKey: desk.keyOf(MIND) };
  expect(await desk.call('setLine', choice)).toEqual({ heldBy: desk.take('boat/b.wav').id });
  expect(desk.take('boat/a.wav').line?.id).toBe('1');
  await desk.call('setLine', { ...choice, ifHeld: 'swap' });
  expect([desk.take('boat/a.wav').line?.id, desk.take('boat/b.wav').line?.id]).toEqual(['2', '1']);
});

test('a line is never held twice by takes of different scopes', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL, 'misc/a.wav': REEL });
  expect(standing(desk.take('boat/a.wav'))).toEqual(['1', 'auto', 'chosen', 'auto']);
  expect(standing(desk.take('misc/a.wav'))).toEqual(['1', 'review', 'alternate', 'doubtful']);
});

test('a newer version supersedes an older one, but never an approved one unasked', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1.wav': REEL, 'boat/1 (v2).wav': REEL });
  expect((await desk.call('status', {})).superseded).toEqual(['boat/1.wav']);
  await desk.call('accept', desk.seen('boat/1 (v2).wav'));

  await desk.record({ 'boat/1 (v3).wav': 'Reel it in nice and gently.' });
  expect(desk.take('boat/1 (v3).wav').flags.map((flag) => flag.reason)).toContain('retake');
  expect(await desk.moduleOf('boat/1 (v3).wav')).toBeNull();
  expect(await desk.moduleOf('boat/1 (v2).wav')).toContain('slow.');

  await desk.call('accept', desk.seen('boat/1 (v3).wav'));
  expect(await desk.moduleOf('boat/1 (v3).wav')).toContain('gently.');
  await desk.call('choose', desk.seen('boat/1 (v2).wav'));
  expect(await desk.moduleOf('boat/1 (v2).wav')).toContain('slow.');
  expect((await desk.call('status', {})).takes.map((take) => take.file)).toEqual(['boat/1 (v2).wav']);
});

test('a person can go back to an older version that was never transcribed', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1 (v2).wav': REEL });
  desk.write('boat/1.wav', 'older audio');
  await desk.call('scan', {});
  await desk.call('choose', desk.seen('boat/1.wav'));
  expect(desk.take('boat/1.wav')).toMatchObject({ role: 'chosen', review: 'untranscribed' });
  desk.hear('boat/1.wav', REEL);
  expect(standing(desk.take('boat/1.wav'))).toEqual(['1', 'auto', 'chosen', 'auto']);
});

test('a decision follows its line through renumbering, and a reworded or cut line is flagged', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL });
  await desk.call('accept', desk.seen('boat/a.wav'));
  await desk.rewriteScript(`# Boat\n1. Cast off.\n2. ${REEL}`);
  expect(standing(desk.take('boat/a.wav'))).toEqual(['2', 'manual', 'chosen', 'heard']);

  for (const script of ['# Boat\n1. Cast off.\n2. Reel it in nice and fast.', '# Boat\n1. Cast off.']) {
    await desk.rewriteScript(script);
    expect(desk.take('boat/a.wav').flags.map((flag) => flag.reason)).toContain('line-changed');
  }
  await desk.rewriteScript(SCRIPT);
  expect(standing(desk.take('boat/a.wav'))).toEqual(['1', 'manual', 'chosen', 'heard']);
});

test('a threshold is previewed before it is saved, leaves decisions alone, and can be undone', async () => {
  const desk = await deskWith(SCRIPT, {
    'boat/a.wav': 'Reel it in nice and slowly.',
    'boat/b.wav': 'Mind the wet board.',
  });
  await desk.call('accept', desk.seen('boat/a.wav'));
  const settings = { ...desk.studio.project.settings, minScore: 100, minMargin: 100 };
  const states = () => desk.studio.project.takes.map((take) => take.match.state);

  expect((await desk.call('previewSettings', { settings })).changes.map(({ file }) => file)).toEqual(['boat/b.wav']);
  expect(states()).toEqual(['manual', 'auto']);
  await desk.call('saveSettings', { settings });
  await desk.restart();
  expect(states()).toEqual(['manual', 'review']);
  await desk.call('undo', {});
  await desk.restart();
  expect(states()).toEqual(['manual', 'auto']);
});

test('a folder can be tied to a section and a kind', async () => {
  const desk = await deskWith(SCRIPT, { 'tuesday/a.wav': 'Fresh bait today.' });
  await desk.call('saveSettings', { settings: { folders: { tuesday: { scope: 'shop ', kind: 'monologue' } } } });
  expect(desk.take('tuesday/a.wav')).toMatchObject({ scope: 'Shop', kind: 'monologue', line: { id: '3' } });
});

test('undo and redo walk the history, and a new edit ends the redo', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/a.wav': REEL });
  const states = async () => (await desk.call('status', {})).lines.map((line) => line.state);
  await desk.call('pickUpLine', { lineKey: desk.keyOf(MIND), note: 'Louder' });
  await desk.call('pickUpTake', { ...desk.seen('boat/a.wav'), note: '' });
  expect(await states()).toEqual(['pickup', 'pickup', 'missing']);
  await desk.call('undo', {});
  await desk.call('undo', {});
  expect(await states()).toEqual(['auto', 'missing', 'missing']);
  await desk.call('redo', {});
  await desk.call('accept', desk.seen('boat/a.wav'));
  expect(await desk.call('redo', {})).toBeNull();
  await desk.restart();
  expect(await states()).toEqual(['heard', 'pickup', 'missing']);
});
