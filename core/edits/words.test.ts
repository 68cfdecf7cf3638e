import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cuesOf, lineOf, takeOf, wordsOf } from '../export/testing/takes.ts';
import { textOf } from '../transcript.ts';
import { findReplacements } from './replace.ts';
import { moveEdges, scriptWording, spliceWords } from './words.ts';

const edit = fc.oneof(
  fc.record({
    at: fc.nat(),
    wordCount: fc.nat(3),
    texts: fc.array(fc.constantFrom('a', 'boat', '釣り'), { maxLength: 3 }),
  }),
  fc.record({ at: fc.nat(), startMs: fc.integer({ min: -500, max: 5000 }) }),
  fc.record({ at: fc.nat(), endMs: fc.integer({ min: -500, max: 5000 }) }),
);

test('any edits leave words in order, inside the take, and covered by its cues', () => {
  const words = wordsOf('one two three four five six');
  const start = takeOf(1, 'scene', words, { endMs: 4000, decision: { words, cues: cuesOf(2, 1, 3) } });
  const property = fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
    let take = start;
    for (const { at, ...change } of edits) {
      const firstWord = at % (take.words.length + 1);
      const decision =
        'texts' in change ? spliceWords(take, { firstWord, ...change }) : moveEdges(take, firstWord, change);
      take = { ...take, words: decision.words, decision };
      const edges = [take.startMs, ...take.words.flatMap((word) => [word.startMs, word.endMs]), take.endMs];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(edges.every(Number.isInteger)).toBe(true);
      const covered = decision.cues?.flatMap((cue) => take.words.slice(cue.firstWord, cue.lastWord + 1));
      expect(covered ?? take.words).toEqual(take.words);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an edge pushes its neighbour but never swallows it', () => {
  const take = takeOf(1, 'bark', wordsOf('one two', [100, 400]));
  const [one, two] = moveEdges(take, 1, { startMs: 0 }).words;
  expect([one.startMs, one.endMs, two.startMs]).toEqual([100, 120, 120]);
});

test.each([
  ['To Brindle Wick, then BRINDLE wick.', 'brindle wick', 'Brindlewick', 'To Brindlewick, then Brindlewick.'],
  ["(Meera's) rod", 'meera', 'Mira', "(Mira's) rod"],
  ['Ask Captainmira!', 'captainmira', 'Capt. Mira', 'Ask Capt. Mira!'],
  ['Near Docs.', 'docs', "Doc's", "Near Doc's."],
  ["Mira has Mira's rod.", "Mira's", "Meera's", "Mira has Meera's rod."],
  ['Admiral Mirabel', 'mira', 'Meera', 'Admiral Mirabel'],
])('fixing a name in "%s" keeps the sentence around it', (heard, find, replacement, fixed) => {
  const take = takeOf(1, 'bark', wordsOf(heard));
  const words = findReplacements(take.words, find, replacement).reduce(
    (edited, splice) => spliceWords({ ...take, words: edited }, splice).words,
    take.words,
  );
  expect(textOf(words)).toBe(fixed);
});

test("a script in capitals lends its words in the subtitle's case", () => {
  const take = { words: wordsOf('Eye can sea.'), line: lineOf(1, "I CAN'T SEE. RUN!") };
  expect(scriptWording(take, { firstWord: 0, wordCount: 2, scriptWords: ['I', "CAN'T"] })).toBe("I can't");
  expect(scriptWording(take, { firstWord: 2, wordCount: 1, scriptWords: ['SEE.', 'RUN!'] })).toBe('see. Run!');
  const mixed = { ...take, line: lineOf(1, 'I said RUN!') };
  expect(scriptWording(mixed, { firstWord: 2, wordCount: 1, scriptWords: ['RUN!'] })).toBe('RUN!');
});
