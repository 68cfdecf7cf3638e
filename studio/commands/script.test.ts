import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NO_MAPPING } from '../../core/script/mapping.ts';
import { deskWith } from '../testing/desk.ts';

const SCRIPT = '## Boat\n1. Reel it in, nice and slow.\n2. Pass me the landing net.\n3. Watch out for rocks!';
const TAKES = { 'boat/1.wav': 'Reel it in, nice and slow.', 'boat/2.wav': 'Pass me the landing net.' };
const present = { source: { file: null }, mapping: NO_MAPPING };

test('importing again lists what changed, keeps decisions, and marks takes of the old wording as stale', async () => {
  const desk = await deskWith(SCRIPT, TAKES);
  await desk.call('accept', desk.seen('boat/1.wav'));
  await desk.rewriteScript(
    '## Boat\n1. Reel it in, nice and slow!\n2. Pass me the landing net, and be quick about it.\n4. Storm ahead!',
  );
  await desk.restart();
  expect((await desk.call('previewScript', present)).lastChanges.map(({ kind, id }) => `${kind} ${id}`)).toEqual([
    'changed 1',
    'changed 2',
    'added 4',
    'cut 3',
  ]);
  expect(desk.take('boat/1.wav').decision.approved).toBeDefined();
  expect(desk.take('boat/2.wav')).toMatchObject({ review: 'doubtful', line: { id: '2' } });
  expect(desk.take('boat/2.wav').flags[0]).toMatchObject({
    reason: 'line-changed',
    detail: expect.stringContaining('landing net."'),
  });

  await desk.record({ 'boat/2 (v2).wav': 'Pass me the landing net, and be quick about it.' });
  expect(desk.take('boat/2 (v2).wav')).toMatchObject({ review: 'auto', flags: [] });
});

test('a script that is brought into line with a take does not make it stale', async () => {
  const desk = await deskWith(SCRIPT, { 'boat/2.wav': 'Pass me the big landing net.' });
  await desk.rewriteScript(SCRIPT.replace('the landing', 'the big landing'));
  expect(desk.take('boat/2.wav').flags).toEqual([]);
});

test('a preview changes nothing, and a mapping is remembered when the columns move', async () => {
  const desk = await deskWith(SCRIPT, {});
  desk.write('lines.csv', 'Draft,Final\nHello there.,Ahoy there.');
  const source = { file: 'lines.csv' };
  const unmapped = await desk.call('previewScript', { source, mapping: NO_MAPPING });
  expect(unmapped).toMatchObject({ problem: { code: 'script-no-header' }, layout: { names: ['Draft', 'Final'] } });
  expect(desk.studio.project.lines).toHaveLength(3);

  await desk.call('useScript', { source, mapping: { columns: { text: 'Final' }, skipTabs: [] } });
  desk.write('lines.csv', 'Final,Draft\nAhoy there.,Hello there.\nCast off.,Go.');
  await desk.restart();
  await desk.call('run', { phases: ['script'] });
  expect(desk.studio.project.lines.map((line) => line.text)).toEqual(['Ahoy there.', 'Cast off.']);
});

test.each([
  [
    'pasted-script.tsv',
    '1\tMira\tReel it in, nice and slow.\r\n2\tTom\t"Say ""when"",\nplease."\r\n3\tMira\tWhen!\r\n',
  ],
  ['pasted-script.txt', 'Boat\n1.\tMira: Reel it in, nice and slow.\n2.\tTom: Say "when", please.\n3.\tMira: When!'],
])('a paste is saved as %s, and undo returns to the script before', async (file, pasted) => {
  const desk = await deskWith(SCRIPT, TAKES);
  await desk.call('useScript', { source: { pasted }, mapping: NO_MAPPING });
  expect(readdirSync(desk.folder)).toContain(file);
  expect(desk.studio.project.lines[1]).toMatchObject({ id: '2', speaker: 'Tom', text: 'Say "when", please.' });
  await desk.call('undo', {});
  await desk.call('run', { phases: ['script'] });
  expect(desk.take('boat/2.wav')).toMatchObject({ review: 'auto', line: { text: 'Pass me the landing net.' } });
});

test('a paste that cannot be read writes nothing', async () => {
  const desk = await deskWith(SCRIPT, {});
  await expect(desk.call('useScript', { source: { pasted: ' \n' }, mapping: NO_MAPPING })).rejects.toThrow('no lines');
  expect(readdirSync(desk.folder).filter((name) => name.startsWith('pasted'))).toEqual([]);
});
