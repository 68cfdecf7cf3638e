import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../native-models/testing/job.ts';
import { readForModels } from '../studio/audio/read.ts';
import type { Status } from '../studio/status.ts';

const CLI = join(import.meta.dirname, 'main.ts');
const DEMO = join(import.meta.dirname, '../resources/demo');
const SCRIPT = `id,speaker,text
1,Tom,"Nice catch, that's a big one!"
2,Tom,That is an old boot.
3,Tom,"Capt. Lee keeps bees behind the chapel. He sells the honey to soldiers."
4,Tom,(humming)
`;

const wordclock = async (...args: string[]) => (await promisify(execFile)(process.execPath, [CLI, ...args])).stdout;

test('a placeholder is made once, survives a kill, follows the lexicon, and gives way to the actor', async () => {
  const folder = scratchFolder();
  const at = (file: string) => join(folder, file);
  const setVoice = (voice: object) =>
    writeFileSync(
      at('wordclock.json'),
      JSON.stringify({ model: 'base', voice: { seeds: 2, retrySeeds: 0, maxCharacters: 50, ...voice } }),
    );
  const status = async (): Promise<Status> => JSON.parse(await wordclock('status', folder, '--json'));
  const shelved = () =>
    existsSync(at('.wordclock/voice'))
      ? readdirSync(at('.wordclock/voice')).filter((name) => name.endsWith('.wav'))
      : [];
  writeFileSync(at('script.csv'), SCRIPT);
  setVoice({});
  copyFileSync(join(DEMO, 'catches/1.wav'), at('1.wav'));

  const killed = spawn(process.execPath, [CLI, 'voice', folder], { stdio: 'ignore' });
  await vi.waitUntil(() => shelved().length >= 3, { timeout: 280_000, interval: 10 });
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  const resumed = await wordclock('voice', folder, '--export', 'wav', 'ogg', 'qoa');
  expect(resumed).toMatch(/Voiced 2 lines; 0 up to date. Rendered [0-4] takes? and checked/);
  expect(resumed).toMatch(/Capt: .*in no dictionary/);

  const { takes, lines } = await status();
  const long = takes.find((take) => take.line === '3');
  expect(takes.map((take) => [take.line, take.generated])).toEqual([
    ['1', false],
    ['2', true],
    ['3', true],
  ]);
  expect(long?.text).toBe('Capt. Lee keeps bees behind the chapel. He sells the honey to soldiers.');
  expect((long?.words[7]?.start ?? 0) - (long?.words[6]?.end ?? 0)).toBeCloseTo(0.7, 0);
  expect(lines[3]?.state).toBe('missing');
  const read = (name: string) => readForModels({ path: at(name), name });
  const [recorded, wav, ogg] = await Promise.all(
    ['1.wav', 'out/voice-wav/2.generated.wav', 'out/voice-ogg/2.generated.ogg'].map(read),
  );
  expect(wav.sampleRateHz).toBe(48_000);
  expect(Math.abs(wav.measurements.loudnessDb - recorded.measurements.loudnessDb)).toBeLessThan(1);
  expect(ogg.durationMs).toBe(wav.durationMs);
  expect(readFileSync(at('out/voice-qoa/2.generated.qoa')).length / 8 / 2.4).toBeCloseTo(wav.durationMs, -1);
  expect(await wordclock('voice', folder)).toContain('Voiced 0 lines; 2 up to date. Rendered 0 takes');

  setVoice({ lexicon: [{ word: 'Capt.', say: 'Captain' }] });
  expect(await wordclock('voice', folder)).toContain('Voiced 1 line; 1 up to date. Rendered 2 takes and checked 2.');
  expect((await status()).takes.find((take) => take.line === '3')?.text).toBe(long?.text);
  expect(await wordclock('voice-compare', folder)).toMatch(/3 pieces in both, 1 with another take[\s\S]*Captain/);

  expect(await wordclock('upload', folder, '--group', '1', '--dry-run')).toMatch(/Generated: 2[\s\S]*1 file to upload/);
  expect(await wordclock('upload', folder, '--group', '1', '--dry-run', '--generated')).toMatch(/[23] files to upload/);
  await wordclock('paperwork', folder);
  expect(readFileSync(at('out/paperwork/Pickups - Tom.csv'), 'utf8')).toMatch(
    /old boot.,,Missing,A generated voice stands in for it.,,2.wav/,
  );

  // Under any name it is still generated, and the recording takes its line.
  renameSync(at('generated/2.generated.wav'), at('boot.wav'));
  copyFileSync(join(DEMO, 'catches/3.wav'), at('spare.wav'));
  await wordclock('run', folder);
  const reads = (await status()).takes.filter((take) => take.line === '2');
  expect(reads.map(({ file, generated, role }) => [file, generated, role])).toEqual([
    ['boot.wav', true, 'alternate'],
    ['spare.wav', false, 'chosen'],
  ]);
  expect(reads[0]?.flags).toEqual([]);
  expect(readFileSync(at('out/src/Index.luau'), 'utf8')).toContain('["2"] = Barks.BarkSpare');

  // Without the database, the name marks it, and it is not made again.
  const copy = scratchFolder();
  mkdirSync(join(copy, 'generated'));
  for (const file of ['script.csv', 'wordclock.json', 'generated/3.generated.wav'])
    copyFileSync(at(file), join(copy, file));
  await wordclock('run', copy);
  expect(JSON.parse(await wordclock('status', copy, '--json')).takes).toMatchObject([{ line: '3', generated: true }]);
}, 600_000);

test("a voice is cast for the script's speaker in any letter case, and refused for a mistyped one", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'script.csv'), SCRIPT);
  const cast = (speaker: string) => wordclock('voice-cast', folder, 'en_US-john-medium', '--speaker', speaker);
  await expect(cast('Tim')).rejects.toThrow(/Tim has no lines in the script.\s+Its speakers are: Tom\./);
  await cast('TOM');
  expect(JSON.parse(readFileSync(join(folder, 'wordclock.json'), 'utf8')).voice.cast).toMatchObject([
    { speaker: 'TOM' },
  ]);
});
