import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { sightOf } from '../../core/takes/summary.ts';
import { textOf } from '../../core/transcript.ts';
import { readForModels } from '../audio/read.ts';
import { wav } from '../audio/testing/make-audio.ts';
import { deskWith } from '../testing/desk.ts';

const SCRIPT = '1. Reel it in.\n2. Mind the wet boards.';

async function deskWithTwoLinesInOneFile() {
  const desk = await deskWith(SCRIPT, { 'day.wav': 'Reel it in. Mind the vet boards.' });
  const takes = () => desk.studio.project.takes;
  const seen = (at: number) => ({ takeId: takes()[at].id, sight: sightOf(takes()[at]) });
  return { ...desk, takes, seen, outline: () => takes().map((take) => [take.startMs, take.endMs, textOf(take.words)]) };
}

test('a take is split, joined and trimmed with its typed words, and each step can be undone after a restart', async () => {
  const desk = await deskWithTwoLinesInOneFile();
  await desk.call('typeWords', { ...desk.seen(0), firstWord: 4, wordCount: 2, text: 'thewet' });
  const states = [desk.outline()];

  await desk.call('splitTake', { ...desk.seen(0), atMs: 1180 });
  states.push(desk.outline());
  expect(states[1]).toEqual([
    [0, 1180, 'Reel it in.'],
    [1180, 5000, 'Mind thewet boards.'],
  ]);
  expect(desk.takes().map((take) => take.line?.id)).toEqual(['1', '2']);

  await desk.call('trimTake', { ...desk.seen(1), startMs: 0, endMs: 2060 });
  states.push(desk.outline());
  expect(states[2][1]).toEqual([1180, 2060, 'Mind thewet']);
  await desk.call('trimTake', { ...desk.seen(1), endMs: 99_000 });
  states.push(desk.outline());
  expect(states[3]).toEqual(states[1]);

  await desk.call('joinTake', desk.seen(0));
  expect(desk.outline()).toEqual(states[0]);
  for (const state of states.reverse()) {
    await desk.restart();
    await desk.call('undo', {});
    expect(desk.outline()).toEqual(state);
  }
  expect(desk.takes()[0].recordingId).toBeNull();
});

test('trimming silence keeps an approval, cutting a word does not, and regions follow a moved file', async () => {
  const desk = await deskWithTwoLinesInOneFile();
  await desk.call('splitTake', { ...desk.seen(0), atMs: 1180 });
  await desk.call('accept', desk.seen(0));
  await desk.call('trimTake', { ...desk.seen(0), startMs: 200 });
  renameSync(join(desk.folder, 'day.wav'), join(desk.folder, 'monday.wav'));
  await desk.call('scan', {});
  expect(desk.takes()[0]).toMatchObject({ file: 'monday.wav', startMs: 200, review: 'heard' });
  await desk.call('trimTake', { ...desk.seen(0), startMs: 580 });
  expect(desk.takes()[0].review).not.toBe('heard');
});

test('imported regions keep the takes whose spans are unchanged, and one past the end is refused', async () => {
  const desk = await deskWithTwoLinesInOneFile();
  const { takeId } = await desk.call('splitTake', { ...desk.seen(0), atMs: 1180 });
  const regions = [
    { startMs: 0, endMs: 1180, label: null },
    { startMs: 2000, endMs: 3000, label: '2' },
  ];
  await expect(
    desk.call('setRegions', { takeId, regions: [{ startMs: 6000, endMs: 7000, label: null }] }),
  ).rejects.toThrow('day.wav is 5 s long');
  await desk.call('setRegions', { takeId, regions });
  expect(desk.takes()).toMatchObject([
    { id: takeId, review: 'auto' },
    { startMs: 2000, review: 'untranscribed' },
  ]);
});

async function spoken(...files: string[]) {
  const parts: number[] = [];
  for (const file of files) {
    const path =
      file === 'slate.ogg'
        ? join(import.meta.dirname, '../../native-models/testing/audio', file)
        : fileURLToPath(import.meta.resolve(`#resources/demo/${file}`));
    const { samples } = await readForModels({ path, name: file });
    for (const sample of samples) parts.push(sample);
    for (let at = 0; at < 12_000; at++) parts.push(0);
  }
  return wav({ rate: 16_000, channels: [Float32Array.from(parts)] });
}

test('real Whisper finds the reads of a recording, its slate, its ad-lib and its missing line', async () => {
  const script = [
    '# Shop\n33. Fresh bait, dug up this morning.\n34. Come back tomorrow.',
    '# Day\n1. Nice catch, that is a big one!\n2. Throw it back, it has some growing to do.\n3. Looks like rain over the hills.\n4. Mind the wet boards on your way out.',
  ].join('\n');
  const desk = await deskWith(script, {});
  desk.write('shop/thrice.wav', await spoken('slate.ogg', 'shop/33.wav', 'shop/33.wav', 'shop/33.wav'));
  desk.write('day/all.wav', await spoken('catches/1.wav', 'idle/41.wav', 'idle/pickup.wav', 'greetings/4.flac'));
  expect((await desk.call('run', { model: 'base' })).problems).toEqual([]);

  const { takes, aside, lines } = await desk.call('status', {});
  expect(takes.map(({ line, match }) => `${line} ${match}`)).toEqual([
    '1 auto',
    '3 auto',
    'null review',
    '4 auto',
    '33 auto',
    '33 auto',
    '33 auto',
  ]);
  expect(
    takes
      .slice(4)
      .map((take) => take.role)
      .sort(),
  ).toEqual(['alternate', 'alternate', 'chosen']);
  expect(aside).toMatchObject([{ file: 'shop/thrice.wav', text: expect.stringMatching(/^Scene.*take/i) }]);
  expect(lines.filter((line) => line.state === 'missing').map((line) => line.id)).toEqual(['34', '2']);
  for (const { start, end, words } of takes)
    expect([start, words[0].start, words.at(-1)?.end, end]).toSatisfy((times) =>
      times.every((time, at) => at === 0 || time >= times[at - 1]),
    );

  const last = desk.studio.project.takes.at(-1);
  const retyped = { firstWord: 0, wordCount: last.words.length, text: textOf(last.words) };
  await desk.call('typeWords', { takeId: last.id, sight: sightOf(last), ...retyped });
  const moves = desk.studio.project.takes
    .at(-1)
    .words.map((word, at) => Math.abs(word.startMs - last.words[at].startMs));
  expect(Math.max(...moves)).toBeLessThan(30);
  expect((await desk.call('run', { model: 'base' })).transcribe).toMatchObject({ transcribed: 0, engine: null });
});
