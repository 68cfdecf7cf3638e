import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffWords } from './diff.ts';
import { wordsOf } from './testing/words.ts';

function shown(heard: string, line: string, attached = false) {
  const words = wordsOf(heard, attached);
  return diffWords(words, line).map(({ kind, firstWord, wordCount, scriptWords }) => {
    const said = words.slice(firstWord, firstWord + wordCount).map((word) => word.text);
    return kind === 'same' ? said.join(' ') : `${kind}[${said.join(' ')}|${scriptWords.join(' ')}]`;
  });
}

test.each([
  ["That'll be 250 coins.", 'That will be two hundred and fifty coins!'],
  ['A hundred and one fish', '101 fish'],
  ['It costs $1,500.', 'It costs fifteen hundred dollars'],
  ['Back in 1905, on the 3rd', 'Back in nineteen oh five, on the third'],
  ['Yeah! Good.', 'YEAAAAHHHH!! Goooood…'],
  ['Ah, hmm.', 'Ahh... hm'],
  ["I can't, it's been fishin'", 'I cannot — it has been fishing'],
  ['An icecream for my mother-in-law', 'An ice-cream for my mother in law'],
  ['OK, Mr. Pike, the cafe', 'Okay Mister Pike — the café'],
  ["Don't", 'DON’T'],
  ['25 монет, еще', 'Двадцать пять монет, ещё'],
  ['The constructor', 'the constructor.'],
])('"%s" is the same as "%s"', (heard, line) => {
  expect(shown(heard, line)).toEqual([heard]);
});

test.each([
  ['I can swim.', "I can't swim.", ['I', "changed[can|can't]", 'swim.']],
  ['My god', 'My good', ['My', 'changed[god|good]']],
  ['Well, reel it in', 'Reel it in, now!', ['added[Well,|]', 'reel it in', 'omitted[|now!]']],
  ['Pay 50 coins', 'Pay fifteen coins', ['Pay', 'changed[50|fifteen]', 'coins']],
  ['To Brindle wig now', 'To Brindlewick, now', ['To', 'changed[Brindle wig|Brindlewick,]', 'now']],
  ['', 'Halt!', ['omitted[|Halt!]']],
  ['Thank you.', '', ['added[Thank you.|]']],
])('"%s" against "%s"', (heard, line, expected) => {
  expect(shown(heard, line)).toEqual(expected);
});

test('Japanese is compared whichever way its words were cut', () => {
  expect(shown('大きな さかな が 3 匹 釣れ た', '大きなサカナが三匹釣れた！', true)).toHaveLength(1);
  expect(shown('今日 は 雨 です', '今日は雪です。', true)).toEqual(['今日 は', 'changed[雨|雪]', 'です']);
});

test('the differences cover both texts, in order', () => {
  const text = fc.array(
    fc.constantFrom('can', "can't", 'not', '—', '21', 'twenty-one', 'one', 'no', 'nooo', 'a', 'way', 'away'),
  );
  fc.assert(
    fc.property(text, text, (heard, script) => {
      const differences = diffWords(wordsOf(heard.join(' ')), script.join(' '));
      expect(differences.flatMap((difference) => difference.scriptWords)).toEqual(script);
      let next = 0;
      for (const { kind, firstWord, wordCount } of differences) {
        expect(firstWord).toBe(next);
        if (kind !== 'same') expect(wordCount === 0).toBe(kind === 'omitted');
        next += wordCount;
      }
      expect(next).toBe(heard.length);
    }),
    { seed: 4, numRuns: 500 },
  );
});
