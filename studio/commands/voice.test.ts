import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deskWith } from '../testing/desk.ts';

const FILE = 'generated/1.generated.wav';

test('a piece with no passing take is tried again, waits in the queue, and leaves it when a person chooses', async () => {
  const desk = await deskWith('1. Over here, by the boat!\n2. Привет, как дела?\n', {});
  const { call, take } = desk;
  await call('saveVoiceRules', { seeds: 1, retrySeeds: 1, pass: { maxCharactersPerSecond: 1 } });
  expect(await call('voice', { model: 'base', steps: ['render', 'assemble'] })).toMatchObject({
    rendered: 1,
    assembled: 0,
  });
  const report = await call('voice', { model: 'base' });
  expect(report).toMatchObject({
    rendered: 1,
    checked: 2,
    assembled: 1,
    weak: 1,
    problems: [{ code: 'voice-language' }],
  });
  expect(take(FILE)).toMatchObject({ review: 'doubtful', generated: true, flags: [{ reason: 'weak-piece' }] });

  const [piece] = await call('voiceLine', { lineKey: desk.keyOf('Over here, by the boat!') });
  const picked = readFileSync(join(desk.folder, FILE));
  await call('chooseVoiceTake', { piece: piece.key, take: piece.takes.find(({ hash }) => hash !== piece.inUse).hash });
  expect(take(FILE).review).toBe('auto');
  expect(readFileSync(join(desk.folder, FILE)).equals(picked)).toBe(false);

  await call('undo', {});
  expect(await call('voice', { model: 'base' })).toMatchObject({ rendered: 0, checked: 0, assembled: 1 });
  expect(readFileSync(join(desk.folder, FILE)).equals(picked)).toBe(true);

  rmSync(join(desk.folder, '.wordclock/voice'), { recursive: true });
  expect(await call('voice', { model: 'base' })).toMatchObject({ rendered: 0, upToDate: 1 });
  await desk.rewriteScript('1. Over here, by the big boat!\n');
  expect(take(FILE).flags[0]?.reason).toBe('line-changed');
  await desk.rewriteScript('7. Something quite different.\n');
  expect(take(FILE).role).toBe('superseded');
});

test("the bench shows which voice the actor's recordings resemble", async () => {
  const desk = await deskWith('33. Fresh bait, dug up this morning.\n', {});
  desk.write('33.wav', readFileSync(join(import.meta.dirname, '../../resources/demo/shop/33.wav')));
  await desk.call('run', { phases: ['transcribe'], model: 'base' });
  const { ranking } = await desk.call('audition', {
    speaker: '',
    voices: ['en_US-john-medium', 'en_US-ljspeech-medium'],
    model: 'base',
  });
  const similarity = (name: string) => ranking.find((row) => row.name === name)?.means.similarity;
  expect(similarity('en_US-ljspeech-medium')).toBeGreaterThan(similarity('en_US-john-medium') + 0.3);
  expect(readFileSync(join(desk.folder, 'out/voice-bench/bench.md'), 'utf8')).toMatch(/\| 2 +\| en/);
  await expect(desk.call('audition', { speaker: '', clone: 'model' })).rejects.toThrow(/permission/);
});
