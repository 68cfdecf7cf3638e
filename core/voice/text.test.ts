import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitWords } from '../text/terms.ts';
import { englishPhonemes, isGuessed } from './english.ts';
import { sentencesOf, stressedVowel, withLexicon } from './ipa.ts';
import { lexiconFor } from './lexicon.ts';
import { piecesOf } from './pieces.ts';
import { type LexiconEntry, voiceSettingsSchema } from './settings.ts';
import { writtenWords } from './subtitles.ts';

const said = (text: string, entries: LexiconEntry[] = [], language = 'en') =>
  lexiconFor(entries, language)(text).flatMap((passage) => passage.said);
const spoken = (text: string, entries: LexiconEntry[]) =>
  said(text, entries)
    .map((word) => word.text)
    .join(' ');
const ipaOf = (text: string, entries: LexiconEntry[] = []) =>
  withLexicon(said(text, entries), englishPhonemes(said(text, entries), 'us'));

test('replacements keep punctuation and possessives, prefer the longest, and leave parts of words alone', () => {
  const entries = [
    { word: 'Capt.', say: 'Captain' },
    { word: 'HP', say: 'hit points' },
    { word: 'Louis', say: 'Looey' },
    { word: 'Louis XIV', say: 'Looey the fourteenth' },
    { word: 'colr*', say: 'colour' },
    { word: 'gift', say: 'poison', language: 'de' },
  ];
  expect(spoken('"Capt. Louis’s HP!" said louis XIV, a colrful gift of HPs.', entries)).toBe(
    '"Captain Looey\'s hit points!" said Looey the fourteenth, a colourful gift of HPs.',
  );
});

test('a stress mark stays on its word when a replacement before it changes the length', () => {
  const entries = [
    { word: 'т.е.', say: 'то есть' },
    { word: 'ворот*', stress: 2 },
  ];
  expect(said('т.е. замо\u0301к на воротах, cafe\u0301', entries, 'ru')).toEqual([
    { text: 'то' },
    { text: 'есть' },
    { text: 'замок', stress: 2 },
    { text: 'на' },
    { text: 'воротах,', stress: 2 },
    { text: 'café' },
  ]);
});

test('entries set phonemes and stress', () => {
  expect(ipaOf('Siobhan', [{ word: 'siobhan', phonemes: "/ʃɪ'vɔ:n/" }])).toEqual(['ʃɪvˈɔːn']);
  expect(ipaOf('the record', [{ word: 'record', stress: 2 }]).map(stressedVowel)).toEqual([0, 2]);
  expect(ipaOf('Zharkul', [{ word: 'Zhark*', stress: 2 }])).toEqual(['ʒɑːɹkˈʌl']);
});

test('English is read by its context, and names by rule', () => {
  expect(ipaOf('to record the record').map(stressedVowel)).toEqual([0, 2, 0, 1]);
  expect(ipaOf('We live by the wind').join(' ')).toBe('wiː lˈɪv baɪ ðə wˈɪnd');
  expect(ipaOf('$15')).toEqual(ipaOf('fifteen-dollars'));
  expect(ipaOf('Nooooo')).toEqual(ipaOf('no'));
  expect(englishPhonemes(said('a hot harbor'), 'gb')).toEqual(['ɐ', 'hˈɒt', 'hˈɑːbə']);
  expect(['Brindlewick', 'unwatched', 'constructor', "harbor's"].map(isGuessed)).toEqual([true, false, false, false]);
});

test('a sentence ends at its stop, and not at a title', () => {
  const words = said('Mr. Lee, wait! Why');
  expect(sentencesOf(words, ['a', 'b', 'c', 'd'])).toEqual(['a b, c!', 'd.']);
});

const WORDS = fc.oneof(
  fc.stringMatching(/^[A-Za-z']{1,12}[,.!?]?$/),
  fc.constantFrom('HP', '—', '1925', '\n', 'Capt.'),
);

test('pieces fit the limit, and their subtitles are the script in order', () => {
  const read = lexiconFor([{ word: 'HP', say: 'hit points' }], 'en');
  fc.assert(
    fc.property(fc.array(WORDS, { maxLength: 200, size: 'max' }), (parts) => {
      const text = `Start ${parts.join(' ').replaceAll('\n', '\nOn')} end`;
      const pieces = piecesOf(read(text), 380);
      const shown = pieces.flatMap((piece) => {
        expect(piece.text.length).toBeLessThanOrEqual(380);
        const words = writtenWords(
          piece,
          piece.words.map((_, at) => [100 * at, 100 * at + 90, 1]),
          0,
          { startMs: 0, endMs: 1e6 },
        );
        expect(words.every((word, at) => word.startMs >= (words[at - 1]?.endMs ?? 0))).toBe(true);
        return words.map((word) => word.text);
      });
      expect(shown).toEqual(splitWords(text));
    }),
    { seed: 9 },
  );
});

test('a long paragraph is cut between sentences, and each cut knows its pause', () => {
  const pieces = piecesOf(lexiconFor([], 'en')('One, two and three. Four and five, six.\n***\nEnd'), 25);
  expect(pieces.map(({ text, pause }) => [text, pause])).toEqual([
    ['One, two and three.', 'sentence'],
    ['Four and five, six.', 'paragraph'],
    ['End', 'paragraph'],
  ]);
});

test('any Latin word gets a vowel or a sound, and nothing throws', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,20}$/), fc.string({ unit: 'grapheme' }), (word, noise) => {
      expect(ipaOf(`b${word}`)[0]).toMatch(/^[^A-Z\d]+$/);
      ipaOf(noise);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test("a clone cannot be cast without the actor's permission", () => {
  const casting = { speaker: 'Mara', voice: 'zipvoice', reference: 'boat/3.wav' };
  expect(voiceSettingsSchema.safeParse({ cast: [casting] }).error?.message).toMatch(/permission/);
  expect(voiceSettingsSchema.safeParse({ cast: [{ ...casting, permission: true }] }).success).toBe(true);
});
