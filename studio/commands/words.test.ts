import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../core/transcript.ts';
import { deskWith } from '../testing/desk.ts';

const SCRIPT = '# Boat\n1. Reel it in nice and slow.\n2. Mind the wet boards.';

test('a fixed word survives a restart and a new transcript, and the raw words are untouched', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1.wav': 'Real~ it in nice and slow.' });
  await desk.call('typeWords', { ...desk.seen('boat/1.wav'), firstWord: 0, wordCount: 1, text: 'Reel' });
  await desk.restart();
  desk.hear('boat/1.wav', 'Rail it in nice and low.');

  expect(await desk.moduleOf('boat/1.wav')).toContain('Text = "Reel"');
  expect((await desk.call('status', {})).takes[0].text).toBe('Reel it in nice and slow.');
  const { database } = desk.studio.project;
  expect(database.prepare('SELECT text FROM word WHERE position = 0').pluck().all()).toEqual(['Real', 'Rail']);
  expect(() => database.exec(`UPDATE word SET text = 'Reel'`)).toThrow('read-only');
  expect(() => database.exec('DELETE FROM word')).toThrow('never deleted');
});

test('an unsure word that agrees with the script is not in the queue', async () => {
  const desk = await deskWith(SCRIPT, {
    'boat/1.wav': 'Reel~ it in nice and slow.',
    'boat/2.wav': 'Mind the vet~ boards.',
  });
  expect(desk.take('boat/1.wav')).toMatchObject({ review: 'auto', flags: [] });
  expect(desk.take('boat/2.wav').review).toBe('doubtful');
});

test('a name misheard as two words in 12 takes is one previewed fix, with merged times and one undo', async () => {
  const files = Array.from({ length: 12 }, (_, at) => `boat/${at + 1}.wav`);
  const heard = Object.fromEntries(files.map((file) => [file, 'Welcome to "Brindle wick\'s" pier.']));
  const desk = await deskWith(SCRIPT, { ...heard, 'boat/other.wav': 'A brindle cat.' });
  const texts = () => files.map((file) => textOf(desk.take(file).words));
  const fix = { find: 'brindle wick', replacement: 'Brindlewick' };

  const preview = await desk.call('previewReplace', fix);
  expect(preview.map(({ file, after }) => [file, after])).toEqual(
    files.map((file) => [file, 'Welcome to "Brindlewick\'s" pier.']),
  );
  expect(texts()).toEqual(Object.values(heard));

  await desk.call('replace', { ...fix, takes: preview });
  expect(texts()).toEqual(preview.map(({ after }) => after));
  expect(desk.take('boat/7.wav').words[2]).toMatchObject({ startMs: 900, endMs: 1450 });

  await desk.restart();
  await desk.call('undo', {});
  expect(texts()).toEqual(Object.values(heard));
  expect(await desk.call('undo', {})).toBeNull();
});

test('keeping what was heard answers that difference and no other', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1.wav': 'Real~ it in nice and low.~' });
  await desk.call('keepHeard', { ...desk.seen('boat/1.wav'), firstWord: 0, wordCount: 1 });
  expect(desk.take('boat/1.wav').flags.map((flag) => flag.firstWord)).toEqual([5]);
});

test('an edit is refused when other words have arrived since they were shown', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1.wav': 'Reel it in nice and slow.' });
  const seen = desk.seen('boat/1.wav');
  desk.hear('boat/1.wav', 'Never reel it in nice and slow.');
  expect(await desk.studio.call('accept', seen)).toMatchObject({ ok: false, problem: { code: 'take-changed' } });
  expect(desk.take('boat/1.wav').decision).toEqual({});
});

test('a take marked wordless finds the wordless line, and words can be typed back in', async () => {
  const desk = await deskWith('1. Thank you, captain, for the rod.\n2. (humming)', { 'a.wav': 'Thank you.' });
  await desk.call('markWordless', desk.seen('a.wav'));
  expect(desk.take('a.wav').line?.id).toBe('2');
  expect(await desk.moduleOf('a.wav')).toContain('Nodes = {}');
  await desk.call('typeWords', { ...desk.seen('a.wav'), firstWord: 0, wordCount: 0, text: 'Hum hum' });
  const [first, second] = desk.take('a.wav').words;
  expect(second.startMs).toBeGreaterThan(first.startMs);
});

test('a file that was touched since the last scan can be edited, and one with other audio cannot', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/1.wav': 'Real it in.', 'boat/2.wav': 'Mind the boards.' });
  const type = (text: string) =>
    desk.studio.call('typeWords', { ...desk.seen('boat/1.wav'), firstWord: 0, wordCount: 1, text });
  utimesSync(join(desk.folder, 'boat/1.wav'), 1, 1);
  expect(await type('Reel')).toMatchObject({ ok: true });
  desk.write('boat/1.wav', readFileSync(join(desk.folder, 'boat/2.wav')));
  expect(await type('Pull')).toMatchObject({ problem: { code: 'audio-changed' } });
});
