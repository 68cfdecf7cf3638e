import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, serveLoopback } from '../native-models/testing/job.ts';
import { compile } from '../resources/player/testing/game.ts';
import { Project } from '../studio/project/project.ts';
import { CLI, DEMO, projectWith, statusOf, wordclock } from './testing/wordclock.ts';

const MODEL = ['--model', 'base'];

function outputOf(folder: string) {
  const files = readdirSync(join(folder, 'out'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'utf8')]),
  );
}

test('the demo becomes modules through real Whisper, and a second run changes nothing', async () => {
  const folder = scratchFolder();
  const first = await wordclock(['demo', folder, ...MODEL]);
  expect(first).toMatchObject({
    status: 0,
    out: expect.stringMatching(/21 takes with base on .*Needs a person.*SubtitleSession/s),
  });
  expect(first.err).toContain('Transcribing');

  const { takes, lines, superseded } = await statusOf(folder);
  const take = (file: string) => takes.find((one) => one.file === file);
  expect(lines).toContainEqual(
    expect.objectContaining({ id: '33', scope: 'Shop', speaker: null, text: 'Fresh bait, dug up this morning.' }),
  );
  expect(take('shop/33.wav')).toMatchObject({ start: 0, kind: 'bark', line: '33', match: 'auto' });
  expect(take('shop/33.wav').words[0]).toMatchObject({
    text: 'Fresh',
    confidence: expect.toSatisfy((value) => value > 0.6 && value < 1),
  });
  expect(take('shop/37.wav').flags[0]).toMatchObject({ reason: 'changed-negation', firstWord: 1, lastWord: 1 });
  expect(take('idle/42.wav')).toMatchObject({ text: '', line: '42', match: 'auto' });
  expect(take('idle/pickup.wav').match).toBe('review');
  expect(take('monologues/legend.ogg').words.at(-1).start).toBeGreaterThan(30);
  expect(superseded).toEqual(['greetings/3.wav']);

  const output = outputOf(folder);
  const modules = Object.entries(output).filter(([path]) => /Bark\w+\.luau$/.test(path));
  expect(modules).toHaveLength(19);
  for (const [, source] of modules) await compile(source);

  rmSync(join(folder, 'out'), { recursive: true });
  expect((await wordclock(['run', folder, ...MODEL])).out).toContain('0 takes; 21 up to date');
  expect(outputOf(folder)).toEqual(output);
});

test('bad files are named, the rest is kept, and each phase runs alone', async () => {
  const folder = projectWith('shop/33.wav');
  writeFileSync(join(folder, 'shop/empty.wav'), '');
  writeFileSync(join(folder, 'shop/notes.wav'), 'These are notes, not audio.');
  writeFileSync(join(folder, 'shop/cut.wav'), readFileSync(join(DEMO, 'shop/34.wav')).subarray(0, 9000));

  const run = await wordclock(['run', folder, ...MODEL]);
  expect(run.status).toBe(1);
  for (const fault of [
    /script-missing/,
    /audio-empty.*shop\/empty\.wav/,
    /not-audio.*shop\/notes\.wav/,
    /audio-truncated.*shop\/cut\.wav/,
  ]) {
    expect(run.err).toMatch(fault);
  }
  const again = await wordclock(['transcribe', folder, ...MODEL, '--language', 'en-GB']);
  expect(again).toMatchObject({ status: 1, out: expect.stringContaining('0 takes; 1 up to date') });

  for (const name of ['empty', 'notes', 'cut']) rmSync(join(folder, `shop/${name}.wav`));
  cpSync(join(DEMO, 'script.md'), join(folder, 'script.md'));
  for (const phase of ['script', 'match', 'generate']) expect((await wordclock([phase, folder])).status).toBe(0);
  expect((await statusOf(folder)).takes).toMatchObject([{ file: 'shop/33.wav', line: '33', model: 'base' }]);
  expect((await wordclock(['transcribe', folder, ...MODEL, '--force'])).out).toContain('1 take with base');

  const { url } = await serveLoopback((_request, response) => response.writeHead(404).end());
  const offline = await wordclock(['run', folder, '--model', 'tiny'], {
    HF_ENDPOINT: url,
    WORDCLOCK_HOME: scratchFolder(),
  });
  expect(offline).toMatchObject({ status: 1, err: expect.stringContaining('download-failed') });
  expect((await statusOf(folder)).takes).toMatchObject([{ line: '33', model: 'base' }]);
});

test('a run that is killed resumes without redoing finished takes', async () => {
  const folder = projectWith('script.md', 'shop', 'idle', 'catches');
  const project = new Project(folder);
  onTestFinished(() => project.close());
  const stored = () => project.database.prepare('SELECT count(*) FROM transcript').pluck().get() as number;

  const run = spawn(process.execPath, [CLI, 'run', folder, ...MODEL], { stdio: 'ignore' });
  await vi.waitUntil(() => stored() >= 2, { timeout: 280_000, interval: 10 });
  run.kill('SIGKILL');
  await once(run, 'exit');
  const finished = stored();
  expect(finished).toBeLessThan(15);

  expect((await wordclock(['run', folder, ...MODEL])).out).toContain(`; ${finished} up to date`);
  expect(stored()).toBe(15);
});

test('a folder that is not there is a clear error', async () => {
  const result = await wordclock(['run', join(scratchFolder(), 'typo')]);
  expect(result).toMatchObject({
    status: 1,
    out: '',
    err: expect.stringMatching(/project-missing.*typo is not a folder/),
  });
});
