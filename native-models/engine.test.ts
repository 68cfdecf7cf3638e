import { copyFileSync, mkdirSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { retimeWords } from '../core/hearing/retime.ts';
import { weighWording } from '../core/hearing/weigh-wording.ts';
import { type Transcript, textOf, type Word } from '../core/transcript.ts';
import { fetchWhisper, locateWhisper } from './catalogue.ts';
import { type Engine, type EngineOptions, startEngine } from './engine.ts';
import { recordingJob, scratchFolder } from './testing/job.ts';
import { arrange, demoTake, spoken } from './testing/speech.ts';

const plain = ({ words }: Pick<Transcript, 'words'>) =>
  textOf(words)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} ']/gu, '');
const expectNear = (word: Word | undefined, startMs: number, withinMs: number) =>
  expect(Math.abs((word?.startMs ?? Number.NaN) - startMs)).toBeLessThanOrEqual(withinMs);

function expectInOrder(words: Word[]) {
  for (const [index, word] of words.entries()) {
    expect(word.startMs).toBeGreaterThanOrEqual(words[index - 1]?.endMs ?? 0);
    expect(word.endMs).toBeGreaterThan(word.startMs);
    expect(Number.isInteger(word.startMs) && Number.isInteger(word.endMs)).toBe(true);
  }
}

async function start(options: Partial<EngineOptions>, job = recordingJob().job) {
  const engine = await startEngine({ model: 'base', language: null, ...options }, job);
  onTestFinished(() => engine.close());
  return engine;
}

afterEach(() => vi.unstubAllEnvs());

describe('in English', () => {
  let engine: Engine;
  beforeAll(async () => {
    engine = await startEngine({ model: 'base', language: null }, recordingJob().job);
  });
  afterAll(() => engine.close());

  test('every word of a bark has a time and a confidence of its own', async () => {
    const transcript = await engine.transcribe(await demoTake('greetings/2.wav'));
    expect(plain(transcript)).toMatch(/^welcome back to br.* harbor$/);
    expect(transcript).toMatchObject({ language: 'en', device: engine.device, doubts: [] });
    expectInOrder(transcript.words);
    const [welcome = 0, back = 0, to = 0, madeUpName = 1] = transcript.words.map((word) => word.confidence ?? 0);
    expect(back).toBeGreaterThan(0.9);
    expect(madeUpName).toBeLessThan(Math.min(welcome, back, to));
  });

  test('silence, room tone and humming give no text, and a real "Thank you." is kept', async () => {
    for (const samples of [new Float32Array(0), new Float32Array(48_000), arrange(4), await demoTake('idle/42.wav')]) {
      expect(await engine.transcribe(samples)).toMatchObject({ words: [], doubts: [] });
    }
    expect(plain(await engine.transcribe(arrange(3, [1, await spoken('thank-you')])))).toBe('thank you');
  });

  test('a 0.4 s shout and a 1 s line of seven words come out whole', async () => {
    expect(textOf((await engine.transcribe(await spoken('shout'))).words)).toMatch(/^Stop[.!]$/);
    expect(plain(await engine.transcribe(await spoken('fast')))).toBe('get in the boat and go now');
  });

  test('a very quiet take is heard like a loud one', async () => {
    const samples = (await demoTake('shop/37.wav')).map((value) => value / 300);
    expect(plain(await engine.transcribe(samples))).toBe('i can buy that fish from you');
  });

  test('a pause is charged to no word', async () => {
    const [hello, what] = [await spoken('hello'), await spoken('what')];
    for (const atSeconds of [2, 6.8]) {
      const { words } = await engine.transcribe(arrange(8, [0.2, hello], [atSeconds, what]));
      expect(words).toHaveLength(2);
      expect(words[0]?.endMs).toBeLessThan(700);
      expectNear(words[1], atSeconds * 1000, 80);
    }
    const late = await engine.transcribe(arrange(15, [13, hello]));
    expect(plain(late)).toBe('hello');
    expectNear(late.words[0], 13_020, 50);
  });

  test('a slate and three reads of one line are all heard', async () => {
    const [slate, line] = [await spoken('slate'), await demoTake('shop/37.wav')];
    const stride = line.length / 16_000 + 0.9;
    const transcript = await engine.transcribe(
      arrange(3 + 3 * stride, [0.3, slate], [2.8, line], [2.8 + stride, line], [2.8 + 2 * stride, line]),
    );
    expect(plain(transcript)).toMatch(/take (2|two)( i can buy that fish from you){3}$/);
  });

  test('a false start is kept or flagged', async () => {
    const line = await demoTake('greetings/3.wav');
    const transcript = await engine.transcribe(arrange(6, [0, line.subarray(0, 20_000)], [1.5, line]));
    expect(plain(transcript)).toMatch(/grab a ro[dt] and find a spot$/);
    expectNear(transcript.words.at(-7), 1500 + ((await engine.transcribe(line)).words[0]?.startMs ?? 0), 80);
    expect([...transcript.words, ...transcript.doubts].some(({ startMs }) => startMs < 1250)).toBe(true);
  });

  test('a real "No, no, no!" is untouched', async () => {
    const transcript = await engine.transcribe(await spoken('no-no-no'));
    expect([plain(transcript), transcript.doubts]).toEqual(['no no no', []]);
  });

  test('numerals and unknown names are timed', async () => {
    const { words } = await engine.transcribe(await spoken('numerals'));
    expectInOrder(words);
    const numeral = words.find(({ text }) => text === '250');
    expect((numeral?.endMs ?? 0) - (numeral?.startMs ?? 0)).toBeGreaterThan(800);
    expectNear(words[0], 0, 80);
  });

  test('in a 100 s take, a word that straddles 30 s is there once, and so is every other', async () => {
    const [story, hello] = [await demoTake('monologues/legend.ogg'), await spoken('hello')];
    const samples = arrange(
      100,
      [0, story.subarray(0, 29.4 * 16_000)],
      [29.85, hello],
      [30.6, story],
      [68, story.subarray(0, 32 * 16_000)],
    );
    const shares: number[] = [];
    const transcript = await engine.transcribe(samples, (share) => shares.push(share));
    expect(shares.length).toBeGreaterThan(5);
    expect(shares).toEqual(shares.map((_, index) => (index + 1) / (shares.length + 1)));
    expectInOrder(transcript.words);
    const hellos = transcript.words.filter(({ text }) => /hello/i.test(text));
    expect(hellos).toHaveLength(1);
    expectNear(hellos[0], 29_850, 80);
    for (const phrase of ['when i was a boy', 'under the lighthouse', 'i laughed at her', 'both of my shoes']) {
      expect(plain(transcript).split(phrase), phrase).toHaveLength(4);
    }
    expect(transcript.acoustics?.length).toBeLessThan(100 * 500);
  });

  test('an edited word is timed from the stored scores, with no model', async () => {
    const samples = await demoTake('catches/3.wav');
    const { words, acoustics } = await engine.transcribe(samples);
    const untimed = words.map((word, index) => (index >= 3 && index <= 7 ? { ...word, startMs: 0, endMs: 0 } : word));
    const retimed = retimeWords({ samples, acoustics, words: untimed, firstWord: 3, lastWord: 7 });
    for (const [index, word] of retimed.entries()) expectNear(word, words[index]?.startMs ?? 0, 40);
  });

  test('the sound tells a mishearing from an improvisation', async () => {
    const { words, acoustics } = await engine.transcribe(await demoTake('idle/41.wav'));
    const hills = words.at(-1) as Word;
    expect(weighWording(acoustics, hills, 'heels', 'hills')).toBeGreaterThan(0.8);
    expect(weighWording(acoustics, hills, 'hills', 'mountains')).toBeLessThan(0.3);
  });

  test('a Japanese take among English ones has several timed words, with no spaces or broken characters', async () => {
    const transcript = await engine.transcribe(await spoken('japanese'));
    expect(transcript).toMatchObject({ language: 'ja', acoustics: null });
    expect(textOf(transcript.words)).toMatch(/^おはようございます[^\s\uFFFD]{12,}$/);
    expect(transcript.words.length).toBeGreaterThan(6);
    expectInOrder(transcript.words);
  });
});

test('a Russian project needs no flag, even for a bark too short to tell', async () => {
  const [bark, line] = [await spoken('russian-bark'), await spoken('russian')];
  const engine = await start({});
  const transcripts = await Promise.all([bark, line].map((samples) => engine.transcribe(samples)));
  transcripts.push(await (await start({ knownLanguages: ['ru', 'ru'] })).transcribe(bark));
  for (const { language, words } of transcripts) {
    expect(language).toBe('ru');
    expect(textOf(words)).toMatch(/^[\p{sc=Cyrillic}\p{P} ]+$/u);
    expectInOrder(words);
  }
  expect(transcripts[1]?.words.length).toBeGreaterThan(4);
});

test('a wrong model or language is refused before anything is fetched', async () => {
  const home = scratchFolder();
  vi.stubEnv('WORDCLOCK_HOME', home);
  await expect(start({ language: 'Klingon' })).rejects.toMatchObject({ problem: { code: 'language-unknown' } });
  await expect(start({ model: 'huge' })).rejects.toMatchObject({ problem: { code: 'model-unknown' } });
  expect(readdirSync(home)).toEqual([]);
});

test('a model can be a folder with any name, and a damaged one is named', async () => {
  const base = await fetchWhisper(locateWhisper('base'), recordingJob().job);
  const model = join(scratchFolder(), 'fine-tune');
  mkdirSync(model);
  for (const file of readdirSync(base)) copyFileSync(join(base, file), join(model, file));
  vi.stubEnv('WORDCLOCK_HOME', scratchFolder());
  const engine = await start({ model, language: 'JA-jp' });
  expect(plain(await engine.transcribe(await spoken('japanese')))).toMatch(/ございます/);

  truncateSync(join(model, 'model.safetensors'), 1_000_000);
  await expect(start({ model, language: 'ja' })).rejects.toThrow(/model\.safetensors cannot be used: it is cut short/);
});

test('cancelling stops a long take at once', async () => {
  const cancel = new AbortController();
  const engine = await start({}, recordingJob(cancel.signal).job);
  const transcribing = engine.transcribe(await demoTake('monologues/legend.ogg'));
  cancel.abort(new Error('cancelled by the user'));
  await expect(transcribing).rejects.toThrow('cancelled by the user');
});
