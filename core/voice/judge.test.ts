import { expect, test } from 'vitest';
import { splitWords } from '../text/terms.ts';
import type { Check } from './check.ts';
import { errorsOf } from './errors.ts';
import { bestOf, judgeTakes, speedOfSeed } from './judge.ts';
import { withoutHomophones } from './second-opinion.ts';
import { voiceSettingsSchema } from './settings.ts';

const SETTINGS = voiceSettingsSchema.parse({});
const LONG =
  'The lighthouse keeper left at dawn and took the lantern with him, along with both oars and the last of the salted cod from the barrel behind the door.';

function take(meant: string, heard: string, changes: Partial<Check> = {}) {
  const words = splitWords(heard).map((text) => ({ text, startMs: 0, endMs: 0, confidence: 1, attached: false }));
  const errors = errorsOf(withoutHomophones({ words, language: 'en' }, splitWords(meant)), splitWords(meant));
  const check: Check = {
    ...errors,
    surelyWrongWords: errors.wrongWords,
    heard,
    characters: meant.length,
    speechMs: 70 * meant.length,
    strayMs: 0,
    endsAbruptly: false,
    stress: { words: 4, misplaced: [] },
    mos: 4,
    pitchSpread: 3,
    times: splitWords(meant).map(() => [0, 0, 1]),
    ...changes,
  };
  return { check, similarity: 0.8 };
}
const faultsOf = (...args: Parameters<typeof take>) => judgeTakes([take(...args)], SETTINGS)[0]?.faults;

test.each([
  ['That is 15 gold, Mr. Lee!', 'that is fifteen gold mister lee', []],
  ['Throw it back in the sea', 'Throw it bag in the sea', []],
  ['Throw it back in the sea', 'Though it bag in the sea', ['2 words wrong']],
  ['They wade by the whetstone', 'They weighed by the wet stone', []],
  ['They wade by the whetstone', 'They wait by the white stone', ['3 words wrong']],
  ['Zharkul!', 'Zharkool', []],
  ['Over here', 'Over', ['50% of letters wrong']],
  [LONG, LONG.replace('keeper', 'keep').replace('oars', 'ores').replace('cod', 'cot'), []],
  [LONG, LONG.replace('along with both ', ''), ['3 words lost or added in a row']],
  ["I can't buy that fish from you", 'I can buy that fish from you', ['a negation or number heard otherwise']],
])('%s, heard as %s', (meant, heard, faults) => {
  expect(faultsOf(meant, heard)).toEqual(faults);
});

test('pace has limits, and a word of two letters is not too slow', () => {
  expect(faultsOf(LONG, LONG, { speechMs: 50 * LONG.length })).toEqual(['too fast']);
  expect(faultsOf(LONG, LONG, { speechMs: 150 * LONG.length })).toEqual(['too slow']);
  expect(faultsOf('No!', 'No', { speechMs: 650 })).toEqual([]);
});

test('the score is the weighted sum, and a metric that one take lacks leaves it for all', () => {
  const flawed = take('one two red four', 'one two bed four', { stress: { words: 4, misplaced: [1] } });
  expect(judgeTakes([flawed], SETTINGS)[0]?.score).toBeCloseTo(6 * 0.75 + 0.5 * 4 + 2 * 0.8 - 3 * 0.25);
  const [measured, unmeasured] = judgeTakes([take(LONG, LONG), take(LONG, LONG, { mos: null })], SETTINGS);
  expect([measured?.score, unmeasured?.score, unmeasured?.metrics.mos]).toEqual([7.6, 7.6, null]);
});

test('a take that fails never beats one that passes', () => {
  const verdicts = judgeTakes(
    [take(LONG, LONG, { mos: 5, endsAbruptly: true }), take(LONG, LONG, { mos: 2 })],
    SETTINGS,
  );
  expect(bestOf(verdicts)).toBe(verdicts[1]);
});

test('a retry slows down when every take was too fast', () => {
  const hasty = judgeTakes([take(LONG, LONG, { speechMs: 50 * LONG.length })], SETTINGS);
  expect(speedOfSeed(4, hasty, 1)).toBeLessThan(speedOfSeed(4, [], 1));
});

test('words that the aligner disputes lower the score, and do not fail the take', () => {
  const args = ['Throw it back in the sea', 'Though it bag in the sea'] as const;
  const [disputed, clean] = judgeTakes([take(...args, { surelyWrongWords: 0 }), take(args[0], args[0])], SETTINGS);
  expect(disputed?.faults).toEqual([]);
  expect(disputed?.score).toBeLessThan(clean?.score ?? 0);
});
