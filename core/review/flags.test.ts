import { describe, expect, test } from 'vitest';
import { acousticsOf, gap } from '../hearing/testing/synthetic.ts';
import type { Match } from '../match.ts';
import { linesOf, matchAll } from '../matching/testing/scope.ts';
import { textOf } from '../transcript.ts';
import { flagTake, type TakeEvidence } from './flags.ts';
import { needsListening } from './severity.ts';
import { wordsOf } from './testing/words.ts';

function flagsOf(heard: string, lineText: string | null, rest: Partial<TakeEvidence> = {}) {
  const [line = null] = lineText === null ? [] : linesOf(lineText);
  const match: Match = line
    ? { state: 'auto', lineKey: 1, candidates: [] }
    : { state: 'none', lineKey: null, candidates: [] };
  const span = { startMs: 0, endMs: 9000 };
  return flagTake({
    words: wordsOf(heard),
    span,
    line,
    match,
    doubts: [],
    acoustics: () => null,
    minConfidence: 0.6,
    ...rest,
  });
}
const reasonsOf = (...args: Parameters<typeof flagsOf>) => flagsOf(...args).map((flag) => flag.reason);
const isQueued = (...args: Parameters<typeof flagsOf>) => flagsOf(...args).some(needsListening);

test('an unsure word that agrees with the script is not flagged, and the database is not read', () => {
  const acoustics = () => expect.unreachable();
  expect(flagsOf('Reel~0.4 it in', 'REEL it in!', { acoustics })).toEqual([]);
});

describe('a changed meaning', () => {
  test('comes first, and says what changed', () => {
    const [first] = flagsOf('Will,~0.2 I can swim.', "Well, I can't swim.");
    expect(first).toEqual({
      reason: 'changed-negation',
      startMs: 600,
      endMs: 900,
      firstWord: 2,
      lastWord: 2,
      detail: `Heard "can" where the script has "can't".`,
    });
  });

  test('is found from the words alone', () => {
    const [match] = matchAll(['I can swim.'], linesOf("I can't swim."));
    expect(reasonsOf('I can swim.', "I can't swim.", { match })).toEqual(['changed-negation']);
  });

  test.each([
    ['I will go there', 'I will never go there.', 'changed-negation'],
    ['Я могу плавать', 'Я не могу плавать.', 'changed-negation'],
    ['That will be 50 coins.', 'That will be fifteen coins.', 'changed-number'],
    ['Welcome to brindle wig harbor.', 'Welcome to Brindlewick harbor.', 'changed-name'],
  ])('"%s" for "%s" is %s', (heard, line, reason) => {
    expect(reasonsOf(heard, line)).toEqual([reason]);
  });

  test('is not read into a pronoun, an aside or a moved clause', () => {
    expect(reasonsOf('That is a big fish~0.3', 'That is a big one')).toEqual(['misheard']);
    expect(reasonsOf('Hold on. I have not seen two like it.', 'Hold on.')).toEqual(['improvised']);
    expect(isQueued('not today, we sail for the island', 'We sail for the island, not today')).toBe(false);
  });
});

describe('misheard or improvised', () => {
  test('an unsure difference is queued; a sure one is only listed', () => {
    expect(reasonsOf('Pass me the landing mat~0.5', 'Pass me the landing net')).toEqual(['misheard']);
    expect(reasonsOf('Pass me the landing pole~0.9999', 'Pass me the landing net')).toEqual(['improvised']);
    expect(isQueued('Pass me the landing pole~0.9999', 'Pass me the landing net')).toBe(false);
  });

  test('one that was probably improvised is still queued, unless the sound and the model leave little doubt', () => {
    const acoustics = () => acousticsOf(`__P_A_S_S_|${gap(6)}T_H_E_|${gap(8)}P_O_L_E_|${gap(10)}`);
    const reasonsAt = (confidence: number) => reasonsOf(`Pass the pole~${confidence}`, 'Pass the net', { acoustics });
    expect([0.7, 0.97, 0.9999].map(reasonsAt)).toEqual([
      ['misheard'],
      ['low-confidence', 'improvised'],
      ['improvised'],
    ]);
  });

  test('in a long improvisation only the unsure words are queued', () => {
    const queued = flagsOf('An old boot. I lost one like it last winner~0.3 you know', 'An old boot.').filter(
      needsListening,
    );
    expect(queued).toMatchObject([{ reason: 'low-confidence', firstWord: 9, lastWord: 9 }]);
  });

  test('a take that lacks most of its line is queued', () => {
    expect(isQueued('Thank you.', 'Thank you, captain, for the lovely rod.')).toBe(true);
  });

  test('words that a person set are never doubted', () => {
    const doubts = [{ reason: 'word-without-sound' as const, startMs: 300, endMs: 600 }];
    expect(isQueued('I can~ swim.', "I can't swim.", { doubts })).toBe(false);
  });
});

test.each([
  'Reel it in, nice and slow. Reel it in, nice and slow. Real it in, nice and slow.',
  'Reel it Reel it in, nice and slow.',
  'Line two, take one. Reel it in, nice and slow. Reel it in, nice and slow.',
])('"%s" is a repeated read', (heard) => {
  expect(reasonsOf(heard, 'Reel it in, nice and slow.')).toContain('repeated-read');
});

test('a file named for another line is queued', () => {
  const match = { state: 'auto' as const, lineKey: 1, candidates: [], namedLine: '4' };
  expect(flagsOf('Halt!', 'Halt!', { match }).filter(needsListening)).toMatchObject([
    { reason: 'misnamed', detail: 'Its name points to line 4, but it reads line 1.' },
  ]);
});

test('a line that repeats itself is not a repeated read', () => {
  expect(flagsOf('No, no, no!', 'No, no, no!')).toEqual([]);
});

test('without a line, each run of unsure words is one flag', () => {
  expect(flagsOf('a b~0.5 c~0.2 d e~0.59 f~0.6 g~', null).map((flag) => [flag.firstWord, flag.lastWord])).toEqual([
    [1, 2],
    [4, 4],
  ]);
});

test('doubts about the match and the sound are flagged, worst first', () => {
  const heard = 'Halt! Thank you.';
  const [match] = matchAll([textOf(wordsOf(heard))], linesOf('Fresh bait, dug up this morning.'));
  const doubts = [
    { reason: 'sound-without-words' as const, startMs: 2000, endMs: 3000 },
    { reason: 'word-without-sound' as const, startMs: 300, endMs: 900 },
  ];
  expect(flagsOf(heard, null, { match, doubts }).map(({ reason, firstWord }) => [reason, firstWord])).toEqual([
    ['no-line', null],
    ['word-without-sound', 1],
    ['sound-without-words', null],
  ]);
});
