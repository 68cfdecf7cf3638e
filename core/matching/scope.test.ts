import { expect, test } from 'vitest';
import { parseTakeName } from './file-name.ts';
import { kindOfFolder, scopeOfFolder } from './scope.ts';

const SCOPES = [
  '',
  'Boat',
  '2. Big Catch (rare)',
  'Greetings',
  'Act 1/Shop',
  'Act 2/Shop',
  'scope1',
  'scope11',
  '釣り',
];

test.each([
  ['boat', 'Boat'],
  ['vo/BOAT/day 2', 'Boat'],
  ['03_boat_lines', 'Boat'],
  ['BigCatch', '2. Big Catch (rare)'],
  ['greeting', 'Greetings'],
  ['act_2/shop', 'Act 2/Shop'],
  ['scope01', 'scope1'],
  ['scope11', 'scope11'],
  ['釣り', '釣り'],
  ['shop', null],
  ['scope2', null],
  ['boathouse', null],
  ['', null],
])('the folder "%s" names the scope %s', (folder, scope) => {
  expect(scopeOfFolder(folder, SCOPES)).toBe(scope);
});

test('folders give the kind of their takes', () => {
  const folders = ['', 'boat', 'Cutscenes/act 1', 'vo/02 cut-scene', 'MONOLOGUES', 'cutscenes/barks'];
  expect(folders.map(kindOfFolder)).toEqual(['bark', 'bark', 'cutscene', 'cutscene', 'monologue', 'bark']);
});

test.each([
  ['boat/3.wav', 'boat/3', 1],
  ['boat/3 (v2).wav', 'boat/3', 2],
  ['boat/3_V10.flac', 'boat/3', 10],
  ['Šimon/釣り #3 (v2).WAV', 'Šimon/釣り #3', 2],
  ['v1.2/v2.wav', 'v1.2/v2', 1],
  ['boat/3 (2).wav', 'boat/3 (2)', 1],
  ['boat/rev2.wav', 'boat/rev2', 1],
])('%s is %s, version %i', (file, slot, version) => {
  expect(parseTakeName(file)).toEqual({ slot, version });
});
