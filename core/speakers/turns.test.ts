import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordsOf } from '../review/testing/words.ts';
import { phrasesOf } from './phrases.ts';
import { turnsOf } from './turns.ts';

const WIDTH = 48;

/** One sentence of 1.5 s for each entry. The words vary the features far more than the voice does, as in real speech. */
function sceneOf(voices: number[]) {
  const noise = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), {
    seed: 9,
    numRuns: voices.length * 75 * WIDTH,
  });
  const features = Float32Array.from(noise, (value, at) => {
    const feature = at % WIDTH;
    const voice = voices[Math.floor(at / WIDTH / 75)];
    return feature < 8 ? value : value / 1000 + (feature % 4 === voice ? 0.3 : 0);
  });
  const frames = { frameMs: 20, width: WIDTH, features, powers: new Float32Array(voices.length * 75).fill(1) };
  return turnsOf(frames, wordsOf('This is one whole sentence. '.repeat(voices.length)));
}

test.each([[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], [[0, 1, 1, 0, 1, 0, 0, 1]], [[0, 1, 2, 0, 2, 2, 1, 0, 1, 2, 0, 1]]])(
  'the voices of %j are found without being told their number',
  (voices) => {
    const turns = sceneOf(voices);
    expect(voices.map((_, at) => turns.findLast((turn) => turn.startMs <= at * 1500)?.voice)).toEqual(voices);
  },
);

test('silence, or words past the end of the sound, make one voice', () => {
  const frames = { frameMs: 20, width: 4, features: new Float32Array(40), powers: new Float32Array(10) };
  expect(turnsOf(frames, wordsOf('One. Two. Three.'))).toEqual([{ startMs: 0, endMs: 900, voice: 0 }]);
  expect(turnsOf(frames, [])).toEqual([]);
});

test('a change of voice is looked for at a pause, even where no sentence ends', () => {
  const phrases = phrasesOf(wordsOf('Hello, there +300 who is it? Me.'));
  expect(phrases.map((phrase) => phrase.startMs)).toEqual([0, 900, 1800]);
});
