import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AWKWARD_TEXT, cuesOf, SAMPLE_TAKES, takeOf, wordsOf } from '../../core/export/testing/takes.ts';
import { TAKE_KINDS, type Take } from '../../core/take.ts';
import { captionsOf } from '../../core/timing/captions.ts';
import { screenOf } from '../../core/timing/screen.ts';
import { textOf } from '../../core/transcript.ts';
import { inGame } from './testing/game.ts';

type Frame = { ms: number; text: string; visible: number };

/** Plays the only take, and notes the label after every frame. With hitches, every 211th frame lasts a second. */
async function film(take: Take, { fps = 60, typingFactor = 1, hitches = false } = {}): Promise<Frame[]> {
  const { texts, frames } = await inGame(
    [take],
    `local subtitles = SubtitleController.new({ TypingFactor = ${typingFactor} })
    local label = engine.find("TextLabel")[1]
    local _, session = next(Index.Barks)
    local playback = if next(Index.Cutscenes)
      then CutscenePlayer.Play(subtitles, select(2, next(Index.Cutscenes)))
      else subtitles:Play(session or select(2, next(Index.Monologues)))
    local texts, frames = {}, {}
    while engine.now < ${take.endMs / 1000} do
      if texts[#texts] ~= label.Text then table.insert(texts, label.Text) end
      table.insert(frames, \`{engine.now} {#texts} {if label.Visible then label.MaxVisibleGraphemes else 0}\`)
      engine.frame(if ${hitches} and #frames % 211 == 0 then 1 else 1 / ${fps})
    end
    return { texts = texts, frames = table.concat(frames, ",") }`,
  );
  return frames.split(',').map((frame: string) => {
    const [seconds = 0, text = 0, visible = 0] = frame.split(' ').map(Number);
    return { ms: seconds * 1000, text: texts[text - 1], visible };
  });
}

/** About 100 s of uneven speech, in which one gap in nine is under the 50 ms floor. */
function longMonologue(): Take {
  const gapsMs = [310, 120, 640, 20, 275, 980, 87, 433, 159];
  const count = 304;
  let startMs = 1300;
  const starts = Array.from({ length: count }, (_, index) => (startMs += gapsMs[index % gapsMs.length] ?? 0));
  const text = starts.map((_, index) => `${['a', 'lighthouse', 'fish', 'extraordinarily', 'net'][index % 5]}${index}`);
  const cues = cuesOf(...new Array(count / 8).fill(8));
  return takeOf(1, 'long', wordsOf(text.join(' '), starts), { kind: 'monologue', cues });
}

describe.each([30, 60, 144])('at %i frames a second, with hitches', (fps) => {
  test.each([0.5, 1, 2])(
    'every word of a 100 s monologue starts on its frame at typing factor %d',
    async (typingFactor) => {
      const take = longMonologue();
      expect(take.endMs).toBeGreaterThan(100_000);
      const frames = await film(take, { fps, typingFactor, hitches: true });
      const captions = captionsOf(take);
      const lineNumbers = new Map(captions.map(({ text }, index) => [text, index]));

      let dueMs = -Infinity;
      for (const [line, { words }] of captions.entries()) {
        for (const [index, word] of words.entries()) {
          dueMs = Math.max(word.startMs, dueMs + 50);
          const firstLetter = textOf(words.slice(0, index + 1)).length - word.text.length + 1;
          const shown = frames.findIndex(({ text, visible }) => {
            const shownLine = lineNumbers.get(text) ?? -1;
            return shownLine > line || (shownLine === line && visible >= firstLetter);
          });
          // The first frame at or after its time, give or take the player's rounding to a millisecond.
          expect(frames[shown]?.ms).toBeGreaterThanOrEqual(dueMs - 0.51);
          expect(frames[shown - 1]?.ms).toBeLessThan(dueMs);
        }
      }
    },
  );
});

async function expectPreviewToMatch(take: Take, options: Parameters<typeof film>[1] = {}) {
  const frames = await film(take, options);
  const screenAt = screenOf(take, options.typingFactor);
  const previewed = frames.map(({ ms }) => ({ ms, text: screenAt(ms).text, visible: screenAt(ms).visibleGraphemes }));
  expect(previewed).toEqual(frames);
}

test.each([0.5, 1, 2])(
  'the preview shows what the game shows on every frame, at typing factor %d',
  async (typingFactor) => {
    const fused = takeOf(8, 'fused', wordsOf('e|\u0301tude 👍|🏽 🇯|🇵 ก|ำ \u0301a'));
    for (const take of [...SAMPLE_TAKES, fused, longMonologue()]) {
      await expectPreviewToMatch(take, { typingFactor, fps: 144, hitches: true });
    }
  },
);

test('the preview and the game agree on any words at any times', async () => {
  const word = fc.record({
    text: fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }),
    gapMs: fc.nat(300),
    attached: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(word, { minLength: 2 }), fc.constantFrom(...TAKE_KINDS), (drawn, kind) => {
    let startMs = 0;
    const words = drawn.map(({ text, gapMs, attached }) => {
      startMs += gapMs;
      return { text, attached, startMs, endMs: startMs, confidence: null };
    });
    const cues = kind === 'bark' ? [] : cuesOf(1, words.length - 1);
    return expectPreviewToMatch(takeOf(1, 'any', words, { kind, cues }));
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test.each(TAKE_KINDS)('a %s shows nothing during 13 s of room tone', async (kind) => {
  const frames = await film(takeOf(1, 'late', wordsOf('Hello.', [13_000]), { kind }));
  expect(frames.find(({ visible }) => visible > 0)?.ms).toBeCloseTo(13_000, 0);
});

test.each(TAKE_KINDS)('a %s shows quotes, backslashes, tags and emoji as typed', async (kind) => {
  const text = `${AWKWARD_TEXT} \u202e\u0007\uffff7`;
  const frames = await film(takeOf(1, 'end', wordsOf(text), { kind }));
  expect(frames.at(-1)?.text).toBe(text);
});

test.each(['bark', 'monologue'] as const)("a %s's durations and delays add up to each word's start", async (kind) => {
  const take = takeOf(1, 'fast', wordsOf('a b c d e', [1000, 1000, 1020, 2000, 2333]), {
    kind,
    cues: kind === 'bark' ? [] : cuesOf(2, 3),
  });
  const starts = await inGame(
    [take],
    `local starts, time = {}, 0
    for _, node in Index.Barks.BarkFast or Index.Monologues.MonologueFast do
      for _, word in node.Nodes do
        assert(word.Delay >= 0)
        if word.Text ~= "" then table.insert(starts, math.round(time * 1e6) / 1e3) end
        time += word.Duration + word.Delay
      end
      assert((node.Delay or 0) >= 0)
      time += node.Delay or 0
    end
    return starts`,
  );
  expect(starts).toEqual([1000, 1050, 1100, 2000, 2333]);
});
