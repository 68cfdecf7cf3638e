import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder, serveLoopback } from '../native-models/testing/job.ts';
import { arrange, demoTake } from '../native-models/testing/speech.ts';
import { wav } from '../studio/audio/testing/make-audio.ts';
import { isInShard } from '../studio/shards/transcribe-shard.ts';
import { projectWith, statusOf, wordclock } from './testing/wordclock.ts';

const MODEL = ['--model', 'base', '--language', 'en'];

function copyOf(folder: string) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

test('every file is in exactly one shard, the one that holds its other versions', () => {
  const property = fc.property(
    fc.stringMatching(/^[a-zé]{1,8}\/\d{1,3}$/),
    fc.integer({ min: 1, max: 9 }),
    (slot, count) => {
      const shardsOf = (file: string) =>
        Array.from({ length: count }, (_, at) => at + 1).filter((index) => isInShard(file, { index, count }));
      expect(shardsOf(`${slot}.wav`)).toHaveLength(1);
      expect(shardsOf(`${slot} (v2).flac`.normalize('NFD'))).toEqual(shardsOf(`${slot}.wav`));
    },
  );
  fc.assert(property, { seed: 3 });
});

test('shards on separate copies merge into what one machine would have heard', async () => {
  const folder = projectWith('script.md', 'shop', 'greetings');
  const [first, second] = await Promise.all([demoTake('idle/41.wav'), demoTake('idle/43.wav')]);
  writeFileSync(join(folder, 'session.wav'), wav({ rate: 16_000, channels: [arrange(13, [0.5, first], [7, second])] }));
  const alone = copyOf(folder);
  await wordclock(['run', alone, ...MODEL]);

  const results = scratchFolder();
  const shard = (copy: string, part: string) =>
    wordclock(['transcribe', copy, '--shard', part, '--to', results, ...MODEL]);
  const copies = [copyOf(folder), copyOf(folder)];
  for (const [at, copy] of copies.entries()) {
    expect(await shard(copy, `${at + 1}/2`)).toMatchObject({
      status: 0,
      out: expect.stringMatching(/ [1-9] takes? with/),
    });
    expect(readdirSync(copy)).toEqual(readdirSync(folder));
  }

  // As a kill leaves it. Run again, the shard hears only the take that was cut short.
  const stopped = join(results, '1-of-2.jsonl');
  writeFileSync(stopped, readFileSync(stopped).subarray(0, -40));
  const rowsBefore = readFileSync(stopped, 'utf8').split('\n').length;
  expect((await shard(copies[0], '1/2')).status).toBe(0);
  expect(readFileSync(stopped, 'utf8').split('\n')).toHaveLength(rowsBefore + 1);

  expect((await wordclock(['merge', folder, results])).out).toMatch(/from 2 files; 0 were there.*Left out 1 result/s);
  expect((await wordclock(['merge', folder, results])).out).toContain('Merged 0 transcripts');
  // With no model to be had, so that nothing can be heard again.
  const { url } = await serveLoopback((_request, response) => response.writeHead(404).end());
  const offline = { WORDCLOCK_HOME: scratchFolder(), HF_ENDPOINT: url };
  expect(await wordclock(['run', folder, ...MODEL], offline)).toMatchObject({ status: 0 });
  const merged = await statusOf(folder);
  expect(merged.takes.filter(({ file }) => file === 'session.wav')).toHaveLength(2);
  expect(merged).toEqual(await statusOf(alone));

  // A shard knows what the project has already, and its results go where `merge` looks.
  expect((await wordclock(['transcribe', folder, '--shard', '1/1', ...MODEL], offline)).out).toContain('0 takes;');
  expect((await wordclock(['merge', folder])).out).toContain('from 1 file');

  // A bad file is named, and does not stop the others.
  rmSync(join(folder, '.wordclock'), { recursive: true });
  appendFileSync(stopped, '\n{"wordclockShard":99}');
  const bad = await wordclock(['merge', folder, join(folder, 'script.md'), results]);
  expect(bad).toMatchObject({ status: 1, err: expect.stringMatching(/Line 1 of .*script\.md.*1-of-2\.jsonl/s) });
  expect((await wordclock(['run', folder, ...MODEL], offline)).status).toBe(0);
});

test.each([
  [['transcribe', '--shard', '0/2'], /such as 2\/8/],
  [['transcribe', '--shard', '3/2'], /such as 2\/8/],
  [['transcribe', '--to', 'results'], /--to goes with --shard/],
  [['merge'], /shards-missing/],
])('%j is refused', async (args, message) => {
  expect(await wordclock([...args, scratchFolder()])).toMatchObject({ status: 1, err: expect.stringMatching(message) });
});
