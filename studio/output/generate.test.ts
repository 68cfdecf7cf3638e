import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { SAMPLE_LINES, SAMPLE_TAKES, takeOf, wordsOf } from '../../core/export/testing/takes.ts';
import { generateOutput, type OutputRequest } from './generate.ts';
import { digestOf } from './out-folder.ts';

let root: string;
const at = (path: string) => join(root, 'project', path);
const read = (path: string) => fs.readFileSync(at(path), 'utf8');
const generate = (changes: Partial<OutputRequest> = {}) =>
  generateOutput({
    projectFolder: at(''),
    outFolder: at('out'),
    takes: SAMPLE_TAKES,
    lines: SAMPLE_LINES,
    assetIds: new Map(),
    ...changes,
  });
const snapshot = (folder: string) =>
  Object.fromEntries(
    fs
      .readdirSync(at(folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => fs.statSync(at(`${folder}/${path}`)).isFile())
      .map((path) => [path, read(`${folder}/${path}`)]),
  );

const MODULE = 'out/src/Barks/BarkComedy01.luau';
const uploaded = (assetId: string) => ({ assetIds: new Map([[1, assetId]]) });

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'wordclock-'));
  fs.mkdirSync(at(''));
  fs.mkdirSync(join(root, 'elsewhere'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

test('the same takes give the same bytes, whatever was there before', async () => {
  await generate({ takes: [takeOf(1, 'gone', wordsOf('Bye.')), ...SAMPLE_TAKES.slice(3)], ...uploaded('5') });
  await generate();
  const regenerated = snapshot('out');
  fs.rmSync(at('out'), { recursive: true });
  const { modules } = await generate({ takes: structuredClone(SAMPLE_TAKES) });
  expect(snapshot('out')).toEqual(regenerated);
  expect(modules[0]).toEqual({ takeId: 1, name: 'BarkComedy01', file: MODULE });
});

test('only what changed is written', async () => {
  await generate();
  const inode = fs.statSync(at('out/src/Barks/BarkEnd.luau')).ino;
  expect(await generate()).toMatchObject({ written: 0, removed: 0, problems: [] });
  // The module, the model and the JSON.
  expect(await generate(uploaded('77'))).toMatchObject({ written: 3, removed: 0 });
  expect(read(MODULE)).toContain('Audio = "rbxassetid://77"');
  expect(fs.statSync(at('out/src/Barks/BarkEnd.luau')).ino).toBe(inode);
});

test('the report speaks of a retake while the game still plays the earlier read', async () => {
  const earlier = takeOf(1, 'a', wordsOf('Old.'));
  await generate({ takes: [earlier], reviewed: [{ ...earlier, words: wordsOf('New.'), review: 'doubtful' }] });
  expect(read('out/src/Barks/BarkA.luau')).toContain('Old.');
  expect(read('out/review.md')).toContain('Heard: New.');
});

test('superseded and untranscribed takes are left out', async () => {
  const takes = [takeOf(1, 'a', [], { role: 'superseded' }), takeOf(2, 'b', [], { review: 'untranscribed' })];
  expect((await generate({ takes })).modules).toEqual([]);
});

test("stale files go, while the user's files, their copies of ours and a rehearsal stay", async () => {
  await generate();
  await generate({ outFolder: 'out/rehearsal' });
  const rehearsal = snapshot('out/rehearsal');
  fs.copyFileSync(at(MODULE), at('out/src/Barks/Copy.luau'));
  fs.appendFileSync(at('out/src/Barks/BarkEnd.luau'), '-- mine');
  await generate({ takes: [] });
  expect(fs.readdirSync(at('out/src/Barks'))).toEqual(['BarkEnd.luau', 'Copy.luau']);
  expect(fs.readdirSync(at('out/subtitles'))).toEqual([]);
  expect(snapshot('out/rehearsal')).toEqual(rehearsal);
});

test('a file edited by hand is kept and named every time, until the edit is undone', async () => {
  await generate();
  await generate();
  const original = read(MODULE);
  fs.writeFileSync(at(MODULE), original.replace('Nice', 'Fine'));
  for (const assetId of ['1', '2']) {
    const { problems } = await generate(uploaded(assetId));
    expect(problems).toEqual([expect.objectContaining({ message: expect.stringContaining(MODULE) })]);
    expect(read(MODULE)).toContain('Fine');
  }
  fs.writeFileSync(at(MODULE), original);
  expect((await generate(uploaded('3'))).problems).toEqual([]);
  expect(read(MODULE)).toContain('rbxassetid://3');
});

test('a checkout with Windows line endings is still ours', async () => {
  await generate();
  for (const path of [MODULE, 'out/.wordclock-files']) fs.writeFileSync(at(path), read(path).replaceAll('\n', '\r\n'));
  expect((await generate(uploaded('9'))).problems).toEqual([]);
  expect(read(MODULE)).toContain('rbxassetid://9');
});

test('a deleted file, an emptied one and a half-written one are all made good', async () => {
  await generate();
  const whole = snapshot('out');
  fs.rmSync(at('out/review.md'));
  fs.rmSync(at('out/.wordclock-files'));
  fs.writeFileSync(at(MODULE), '');
  fs.writeFileSync(at(`${MODULE}.wordclock-tmp`), '--!str');
  expect((await generate()).problems).toEqual([]);
  expect(snapshot('out')).toEqual(whole);
});

test('a run that could not finish leaves nothing that the next takes for the user’s', async () => {
  await generate();
  fs.mkdirSync(at(`${MODULE}.wordclock-tmp`));
  expect((await generate(uploaded('1'))).problems).toHaveLength(1);
  fs.rmdirSync(at(`${MODULE}.wordclock-tmp`));
  expect((await generate(uploaded('2'))).problems).toEqual([]);
  expect(read(MODULE)).toContain('rbxassetid://2');
});

test('a run killed halfway is finished by the next, even if the takes have changed again', async () => {
  const takes = Array.from({ length: 200 }, (_, id) => takeOf(id, `n${id + 100}`, []));
  const all = (assetId: string) => ({ takes, assetIds: new Map(takes.map(({ id }) => [id, assetId])) });
  await generate(all('1'));
  const running = generate(all('2'));
  while (!read('out/src/Barks/BarkN100.luau').includes('//2')) await setImmediate();
  // What a kill would leave of the first module and the last.
  fs.mkdirSync(at('killed/src/Barks'), { recursive: true });
  for (const path of ['.wordclock-files', 'src/Barks/BarkN100.luau', 'src/Barks/BarkN299.luau']) {
    fs.copyFileSync(at(`out/${path}`), at(`killed/${path}`));
  }
  await running;
  expect(read('killed/src/Barks/BarkN299.luau')).toContain('//1');
  expect((await generate({ ...all('3'), outFolder: 'killed' })).problems).toEqual([]);
  expect(read('killed/src/Barks/BarkN100.luau') + read('killed/src/Barks/BarkN299.luau')).not.toMatch(/\/\/[12]/);
});

test('runs that overlap end with the last one', async () => {
  const runs = await Promise.all(['1', '2', '3'].map((assetId) => generate(uploaded(assetId))));
  expect(runs.flatMap((run) => run.problems)).toEqual([]);
  expect(read(MODULE)).toContain('rbxassetid://3');
});

test.each(['out', 'out/src', 'out/src/Barks', MODULE, 'out/.wordclock-files'])(
  'nothing is written through a link at %s',
  async (path) => {
    await generate();
    const isFolder = fs.statSync(at(path)).isDirectory();
    fs.rmSync(at(path), { recursive: true });
    fs.symlinkSync(join(root, isFolder ? 'elsewhere' : 'elsewhere/file'), at(path));
    const problems = await generate().then(
      (output) => output.problems,
      (error) => [error.problem],
    );
    expect(problems).toEqual([expect.objectContaining({ message: expect.stringContaining(path) })]);
    expect(fs.readdirSync(join(root, 'elsewhere'))).toEqual([]);
  },
);

test("someone else's manifest cannot delete a file outside the output", async () => {
  await generate();
  fs.writeFileSync(at('script.md'), 'Hi.');
  const rows = ['../script.md', 'src/../../script.md', at('script.md')].map((path) => `${digestOf('Hi.')} ${path}\n`);
  fs.appendFileSync(at('out/.wordclock-files'), rows.join(''));
  await generate();
  expect(read('script.md')).toBe('Hi.');
});
