import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { BoothEvent } from './events.ts';
import { entriesOf, followFeed } from './feed.ts';
import { splitLines } from './lines.ts';
import { logLinesOf } from './log.ts';
import { Pipeline } from './pipeline.ts';
import { sound, wordsIn } from './testing/sound.ts';
import type { TranslationRequest } from './translation.ts';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const after = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const LONG = 'The tide is turning and we must go. Yes. Bring the nets, the rods and all of the bait with you. Now!';

/** Its Whisper says how many frames of speech it was given, unless `say` has other words for that many. */
function booth({
  hearMs = 100,
  translateMs = 100,
  isLive = true,
  isOpen = true,
  say = {} as Record<number, string>,
} = {}) {
  const events: (BoothEvent & { atMs: number })[] = [];
  const heard: number[] = [];
  const asked: TranslationRequest[] = [];
  const pipeline = new Pipeline(
    {
      now: () => Date.now(),
      emit: (event) => events.push({ ...event, atMs: Date.now() }),
      async hear(samples) {
        const frames = samples.filter((sample) => sample > 0.01).length / 160;
        const text = say[frames] ?? `speech ${frames}`;
        heard.push(frames);
        await after(hearMs);
        const doubts = text === 'loop' ? [{ reason: 'loop' as const, startMs: 0, endMs: 1 }] : [];
        return text === 'error' ? null : { words: wordsIn(text), doubts, language: 'en' };
      },
      async translate(request) {
        asked.push(request);
        await after(translateMs);
        return `${request.target}: ${request.text}`;
      },
    },
    { speechDb: -42, isLive },
  );
  if (isOpen) pipeline.open();
  async function play(...runs: number[]) {
    const samples = sound(...runs);
    for (let at = 0; at < samples.length; at += 320) {
      await vi.advanceTimersByTimeAsync(20);
      pipeline.push(samples.subarray(at, at + 320), Date.now());
    }
  }
  const of = <Type extends BoothEvent['type']>(type: Type) =>
    events.filter((event): event is Extract<(typeof events)[number], { type: Type }> => event.type === type);
  const translated = () => of('translation').filter(({ line }) => line !== null);
  return { pipeline, play, of, translated, events, heard, asked, settle: () => vi.runAllTimersAsync() };
}

/** Lines of 10, 11, 12… frames. */
const barks = (count: number) => Array.from({ length: count }, (_, at) => [10 + at, -30]).flat();

test('a final reuses the draft that covers it, and comes the moment the pause has run out', async () => {
  const { play, of, heard, events, pipeline } = booth();
  await play(-10, 50, -30);
  expect(of('draft')).toMatchObject([{ text: 'speech 30' }, { text: 'speech 50', atMs: 1200 + 160 + 100 }]);
  expect(of('final')).toMatchObject([{ text: 'speech 50', atMs: 1800, modelMs: 100 }]);
  expect(heard).toEqual([30, 50]);
  expect(events.flatMap(logLinesOf).at(-1)).toBe(
    'reused chunk: audio 1.40 s, model 0.00 s, RTF 0.00, latency 0.60 s, queue 0, dropped 0, 9 characters',
  );
  expect(pipeline.summary).toMatchObject({
    reused: { chunks: 1 },
    latency: { chunks: { count: 1, p90Ms: 600 }, drafts: { count: 2, p50Ms: 100, p90Ms: 260 } },
  });
});

test('the newest draft wins the slot, and one that finishes after its final is used but not shown', async () => {
  const { play, settle, of, heard } = booth({ hearMs: 5000 });
  await play(-10, 120, -30);
  await settle();
  expect(heard).toEqual([30, 120]);
  expect(of('draft')).toEqual([]);
  expect(of('metric').map(({ metric }) => metric.kind)).toEqual(['draft', 'draft', 'reused chunk']);
});

test('finals go before the draft of a later line', async () => {
  const { play, settle, heard } = booth({ hearMs: 5000 });
  await play(...barks(3), 20, -10);
  await settle();
  expect(heard).toEqual([10, 11, 12, 20]);
});

test('with more than eight finals waiting the oldest are dropped, and said to be', async () => {
  const { play, settle, of, pipeline } = booth({ hearMs: 60_000 });
  await play(...barks(10));
  await settle();
  expect(of('missed').map(({ chunk }) => chunk)).toEqual([0, 1]);
  expect(of('final').map(({ chunk }) => chunk)).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  expect(pipeline.summary.dropped.chunks).toBe(2);
});

test('a source that is not live gets no drafts and loses nothing', async () => {
  const { pipeline, settle, of, translated, heard } = booth({ isLive: false, translateMs: 9000 });
  pipeline.translateTo('fr');
  pipeline.push(sound(...barks(12)), 0);
  await settle();
  expect([of('final').length, heard.length, translated().filter(({ text }) => text).length]).toEqual([12, 12, 12]);
});

test('an error or a loop skips that chunk alone', async () => {
  const { play, of } = booth({ say: { 10: 'error', 11: 'loop' } });
  await play(...barks(3));
  expect([of('missed').length, of('final')]).toMatchObject([2, [{ chunk: 2 }]]);
});

test('a second read is a final of its own, marked as a repeat and not translated again', async () => {
  const { pipeline, play, of, translated } = booth({ say: { 10: 'Halt!', 11: '', 12: 'HALT!' } });
  pipeline.translateTo('fr');
  await play(...barks(3), -20);
  expect(of('final').map(({ isRepeat }) => isRepeat)).toEqual([false, false, true]);
  expect(translated()).toMatchObject([{ text: 'fr: Halt!' }]);
});

test('sound waits a minute for the model, and later captions keep their times when older sound is dropped', async () => {
  const { pipeline, settle, of } = booth({ isOpen: false });
  const samples = sound(10, -3000, 20, -40);
  for (let at = 0; at < samples.length; at += 320) pipeline.push(samples.subarray(at, at + 320), 0);
  pipeline.open();
  await settle();
  expect(of('note')).toHaveLength(1);
  expect(pipeline.summary.dropped.blocks).toBe(70);
  expect(of('final')).toMatchObject([{ text: 'speech 20', startMs: 60_000 }]);
});

test('a long caption is split at its sentences, never into a scrap', () => {
  const split = (text: string) => splitLines(wordsIn(text)).map((line) => line.text);
  expect(split(LONG)).toEqual([
    'The tide is turning and we must go.',
    'Yes. Bring the nets, the rods and all of the bait with you. Now!',
  ]);
  expect(split(LONG.slice(0, 89))).toHaveLength(1);
});

test("a draft's translation is reused for an equal final, but not for its pieces", async () => {
  const { pipeline, play, asked, translated } = booth({ say: { 11: LONG } });
  pipeline.translateTo('fr');
  await play(...barks(2), -20);
  const [first, second] = splitLines(wordsIn(LONG)).map(({ text }) => text);
  expect(asked.map(({ text, context }) => [context, text])).toEqual([
    [null, 'speech 10'],
    ['speech 10', LONG],
    ['speech 10', first],
    [first, second],
  ]);
  expect(translated()).toMatchObject([
    { chunk: 0, line: 0, atMs: 800 },
    { chunk: 1, line: 0 },
    { chunk: 1, line: 1 },
  ]);
  expect(pipeline.summary.reused.translations).toBe(1);
});

test('a line that the translator has no time for is marked, and a new language applies to later lines', async () => {
  const { pipeline, play, settle, events } = booth({ translateMs: 60_000 });
  pipeline.translateTo('fr');
  await play(...barks(7));
  pipeline.translateTo('de');
  await play(30, -30);
  await settle();
  const shown = entriesOf(events.reduce(followFeed, [])).map(({ chunks }) => chunks[0].lines[0].translation?.text);
  expect(shown.reverse()).toEqual([
    null,
    null,
    ...[12, 13, 14, 15, 16].map((frames) => `fr: speech ${frames}`),
    'de: speech 30',
  ]);
  expect(pipeline.summary.dropped.lines).toBe(2);
});

test('speech in the target language is not translated', async () => {
  const { pipeline, play, asked, of } = booth();
  pipeline.translateTo('en');
  await play(...barks(1));
  expect([of('final').length, asked]).toEqual([1, []]);
});
