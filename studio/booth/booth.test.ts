import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { BoothEvent } from '../../core/booth/events.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { arrange, spoken } from '../../native-models/testing/speech.ts';
import { smallTranslator } from '../../native-models/translator/testing/small-model.ts';
import { readForModels } from '../audio/read.ts';
import { writeWav } from '../audio/write-wav.ts';
import { deskWith } from '../testing/desk.ts';

const PATIENTLY = { timeout: 200_000, interval: 50 };

/** A recording under way, in stereo whose right channel is the left inverted. */
async function recording(booth: object, target: string | null = null) {
  const desk = await deskWith('1. Hello.\n2. Thank you.', {});
  desk.write('wordclock.json', JSON.stringify({ language: 'en', booth }));
  const events: BoothEvent[] = [];
  desk.studio.on('event', (message) => message.type === 'booth' && events.push(message.event));
  const format = { sampleRateHz: 16_000, channels: 2 };
  const ended = desk.call('record', { run: 2, ...format, scope: null, target });
  const sent: Float32Array<ArrayBuffer>[][] = [];
  async function play(samples: Float32Array<ArrayBuffer>) {
    const block = [samples, samples.map((sample) => -sample)];
    sent.push(block);
    await desk.call('recordBlock', { run: 2, block });
  }
  async function expectWhole(path: string) {
    const frames = sent.reduce((total, [left]) => total + left.length, 0);
    expect(readFileSync(path).equals(await writeWav({ ...format, frames }, sent, 24))).toBe(true);
  }
  const count = (type: string) => events.filter((event) => event.type === type).length;
  const say = async (name: string) => play(arrange(2.5, [0.3, await spoken(name)]));
  return { ...desk, events, ended, play, say, count, expectWhole };
}

function workerOf(folder: string) {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return Number(children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(`${folder}/worker`)));
}

test.runIf(process.platform === 'linux')(
  'killing or hanging either worker leaves the recording whole, and captions come back',
  async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const booth = await recording({ model: 'base', translator: await smallTranslator() }, 'fr');
    const lines = () => booth.events.filter((event) => event.type === 'translation' && event.line !== null);
    const notes = () => booth.events.flatMap((event) => (event.type === 'note' ? event.note : []));
    await booth.say('hello');
    await expect.poll(() => lines().length, PATIENTLY).toBe(1);

    const faults = [
      ['whisper', 'SIGKILL', 'closed', 0],
      ['translator', 'SIGKILL', 'final', 0],
      ['whisper', 'SIGSTOP', 'closed', 60_000],
      ['translator', 'SIGSTOP', 'final', 30_000],
    ] as const;
    for (const [at, [worker, signal, askedAfter, timeoutMs]] of faults.entries()) {
      process.kill(workerOf(worker), signal);
      await booth.say(at % 2 ? 'hello' : 'thank-you');
      await expect.poll(() => booth.count(askedAfter), PATIENTLY).toBe(at + 2);
      await booth.play(arrange(1));
      await vi.advanceTimersByTimeAsync(0);
      await vi.advanceTimersByTimeAsync(timeoutMs);
      await expect.poll(() => lines().length, PATIENTLY).toBe(at + 2);
    }
    expect(notes()).toEqual([
      expect.stringMatching(/speech worker stopped \(SIGKILL\).*Restarting/),
      expect.stringMatching(/translation worker stopped \(SIGKILL\).*Restarting/),
      'The speech worker gave no answer in 60 s. Restarting it.',
      'The translation worker gave no answer in 30 s. Restarting it.',
    ]);
    expect(lines()).toMatchObject(Array(5).fill({ language: 'fr', text: expect.stringMatching(/\p{L}/u) }));
    const reads = booth.events.flatMap((event) => (event.type === 'read' ? event.read : []));
    expect(reads.map(({ lineKey }) => lineKey)).toEqual(
      ['Hello.', 'Thank you.', 'Hello.', 'Thank you.', 'Hello.'].map(booth.keyOf),
    );

    // Past three restarts, captions end and say so.
    for (const closed of [6, 7]) {
      process.kill(workerOf('whisper'), 'SIGKILL');
      await booth.say('hello');
      await expect.poll(() => booth.count('final') + booth.count('missed'), PATIENTLY).toBe(closed);
    }
    expect(booth.events.filter(({ type }) => type === 'problem')).toMatchObject([
      { problem: { code: 'worker-failed' } },
    ]);
    await booth.say('hello');
    await booth.call('stopRecording', { run: 2 });
    await booth.expectWhole(join(booth.folder, (await booth.ended).file ?? ''));
    const logs = join(booth.folder, '.wordclock/logs');
    const log = readFileSync(join(logs, readdirSync(logs)[0]), 'utf8');
    expect(log).toMatch(/^\d{4}-\d\d-\d\dT[\d:.]+ summary: model base, device cpu/m);
    expect(log).not.toContain('Hello');
  },
);

test('a recording is whole at every moment, unseen until it stops, and kept when the project closes', async () => {
  const booth = await recording({ model: 'no such model' });
  await booth.say('hello');
  await booth.call('recordBlock', { run: 1, block: [new Float32Array(9), new Float32Array(9)] });
  const unfinished = join(booth.folder, '.wordclock/recording/booth');
  const [name] = readdirSync(unfinished);
  await booth.expectWhole(join(unfinished, name));
  expect(await booth.call('recoverRecordings', {})).toEqual([]);
  await booth.call('scan', {});
  expect(booth.studio.project.takes).toEqual([]);

  await booth.call('starRead', { run: 2, startMs: 100, endMs: 900, starred: true });
  await booth.restart();
  expect(await booth.ended).toEqual({ file: `booth/${name}`, problem: null });
  renameSync(join(booth.folder, 'booth', name), join(booth.folder, 'renamed.wav'));
  await booth.expectWhole(join(booth.folder, 'renamed.wav'));
  await booth.call('scan', {});
  expect(booth.take('renamed.wav').starred).toBe(true);
});

test('a read can be starred and unstarred after the stop', async () => {
  const booth = await recording({ model: 'no such model' });
  await booth.say('hello');
  await booth.call('stopRecording', { run: 2 });
  const { file } = await booth.ended;
  await booth.call('scan', {});
  for (const starred of [true, false]) {
    await booth.call('starRead', { run: 2, startMs: 100, endMs: 900, starred });
    expect(booth.take(file ?? '').starred).toBe(starred);
  }
});

test('after a power cut, what reached the disk joins the project and replaces nothing', async () => {
  const booth = await recording({ model: 'no such model' });
  await booth.say('hello');
  const after = await deskWith('1. Hello.', {});
  cpSync(join(booth.folder, '.wordclock/recording'), join(after.folder, '.wordclock/recording'), { recursive: true });
  const [name] = readdirSync(join(after.folder, '.wordclock/recording/booth'));
  truncateSync(join(after.folder, '.wordclock/recording/booth', name), 44 + 16_000 * 6 + 2);
  after.write(`booth/${name}`, 'Something else');
  const [file] = await after.call('recoverRecordings', {});
  expect(file).toBe(`booth/${name.replace('.wav', ' (2).wav')}`);
  expect((await readForModels({ path: join(after.folder, file), name: file })).durationMs).toBe(1000);
});

test('an input that changes its channels stops the recording and keeps it', async () => {
  const booth = await recording({ model: 'no such model' });
  await booth.say('hello');
  await booth.call('recordBlock', { run: 2, block: [new Float32Array(9)] });
  const { file, problem } = await booth.ended;
  expect(problem?.code).toBe('input-changed');
  await booth.expectWhole(join(booth.folder, file ?? ''));
});

test('nothing is recorded through a link', async () => {
  const desk = await deskWith('1. Hello.', {});
  const outside = join(scratchFolder(), 'outside');
  mkdirSync(outside);
  symlinkSync(outside, join(desk.folder, 'booth'), 'junction');
  const input = { run: 1, sampleRateHz: 16_000, channels: 1, scope: 'Shop', target: null };
  await expect(desk.call('record', input)).rejects.toThrow('booth is a link');
  expect(existsSync(join(outside, 'Shop'))).toBe(false);
});
