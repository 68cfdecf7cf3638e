import { expect, test } from 'vitest';
import { ALPHABET, freeReading, joinAcoustics, packFrames, sliceAcoustics, unpackCosts } from './acoustics.ts';
import { acousticsOf } from './testing/synthetic.ts';
import { weighWording } from './weigh-wording.ts';

test('the stored format stays as projects have it', () => {
  const row = new Float32Array(ALPHABET.length).fill(-20);
  for (const [letter, logProb] of Object.entries({ E: -0.25, A: -2, _: -3, Z: -17 }))
    row[ALPHABET.indexOf(letter)] = logProb;
  expect([...packFrames(row)]).toEqual([1, 5, 4, 7, 32, 0, 48, 31, 255]);
});

test("windows' scores keep their places in the take, with silence between", () => {
  const joined = joinAcoustics(200, [
    { startMs: 40, acoustics: acousticsOf('HI') },
    { startMs: 160, acoustics: acousticsOf('YOU') },
  ]);
  const scores = unpackCosts(joined, 0, 1000);
  expect(scores && Array.from(freeReading(scores).symbols, (symbol) => ALPHABET[symbol]).join('')).toBe('__HI____YO');
});

test("a part of a window has that part's scores, a last frame that it only touches included", () => {
  const whole = acousticsOf('HI_YOU');
  expect(sliceAcoustics(whole, { startMs: 0, endMs: 60 })).toEqual(acousticsOf('HI_'));
  expect(sliceAcoustics(whole, { startMs: 60, endMs: 105 })).toEqual(acousticsOf('YOU'));
  expect(whole).toEqual(acousticsOf('HI_YOU'));
});

test('a wording is weighed by how it is said, not how it is written', () => {
  const acoustics = acousticsOf('___F_I_F_T_Y_|_C_O_I_N_S____');
  const span = { startMs: 0, endMs: 540 };
  expect(weighWording(acoustics, span, 'thrifty coins', '50 Coins!')).toBeGreaterThan(0.8);
  expect(weighWording(acoustics, span, '50 coins', 'nine hundred rods')).toBeLessThan(0.2);
  expect(weighWording(acoustics, span, 'fifty coins', '')).toBeLessThan(0.2);
});

test('scores that are absent or of a newer version give no verdict', () => {
  const span = { startMs: 0, endMs: 100 };
  expect(weighWording(null, span, 'a', 'b')).toBeNull();
  expect(weighWording(acousticsOf('__A__').with(0, 2), span, 'a', 'b')).toBeNull();
});
