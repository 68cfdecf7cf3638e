import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readForModels } from '../../studio/audio/read.ts';
import { type SpeakerFinder, startSpeakerFinder } from './finder.ts';

let finder: SpeakerFinder;
beforeAll(async () => {
  finder = await startSpeakerFinder({ signal: new AbortController().signal, progress() {}, announce() {} });
});
afterAll(() => finder.close());

/** Each sentence is given as one word that lasts until the next. */
async function voicesIn(name: string, startsMs: number[]) {
  const path = fileURLToPath(import.meta.resolve(`#resources/demo/${name}`));
  const { samples, durationMs } = await readForModels({ path, name });
  const words = startsMs.map((startMs, at) => ({
    text: 'Sentence.',
    startMs,
    endMs: startsMs[at + 1] ?? durationMs,
    confidence: 1,
    attached: false,
  }));
  const turns = await finder.findTurns(samples, words);
  return startsMs.map((startMs) => turns.findLast((turn) => turn.startMs <= startMs)?.voice).join('');
}

test("the demo cutscene's two voices are told apart", async () => {
  const startsMs = [1100, 4050, 7500, 9750, 11_900, 13_050, 18_500, 21_200, 25_000, 26_700, 28_300];
  expect(await voicesIn('cutscenes/arrival.ogg', startsMs)).toBe('01101101001');
});

test('one voice stays one voice', async () => {
  const startsMs = Array.from({ length: 12 }, (_, at) => 1400 + at * 2800);
  expect(await voicesIn('monologues/legend.ogg', startsMs)).toBe('000000000000');
});

test('a cutscene without words has no turns', async () => {
  expect(await finder.findTurns(new Float32Array(16_000), [])).toEqual([]);
});
