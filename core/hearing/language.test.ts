import { expect, test } from 'vitest';
import { ballotOf, chooseLanguage, OPENING_VOTES, withBallots } from './language.ts';

const take = (seconds: number, shares: Record<string, number>) =>
  new Map(Object.entries(shares).map(([code, share]) => [code, share * seconds]));
const projectOf = (...takes: Map<string, number>[]) =>
  takes.reduce((votes, one) => withBallots(votes, ballotOf(one)), OPENING_VOTES);
const lines = (count: number, code: string) => Array.from({ length: count }, () => take(3, { [code]: 0.9, nn: 0.1 }));

test('an English project gets no stray Welsh bark', () => {
  const bark = take(1, { cy: 0.97, nn: 0.02 });
  expect(chooseLanguage(bark, projectOf(...lines(3, 'en'), bark))).toBe('en');
});

test('a Russian project gets no stray English one', () => {
  const bark = take(0.6, { en: 0.8, ru: 0.05 });
  expect(chooseLanguage(bark, projectOf(bark, ...lines(1, 'ru')))).toBe('ru');
});

test('a whole line that is clearly in another language keeps it', () => {
  expect(chooseLanguage(take(4, { es: 0.98, en: 0.01 }), projectOf(...lines(100, 'en')))).toBe('es');
});

test('a folder in another language takes over, however large the project', () => {
  expect(chooseLanguage(take(1, { ru: 0.6, en: 0.2 }), projectOf(...lines(500, 'en'), ...lines(10, 'ru')))).toBe('ru');
});
