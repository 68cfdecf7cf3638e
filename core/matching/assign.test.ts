import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf, matchAll, outcomes } from './testing/scope.ts';

const BOAT = [
  'Reel it in, nice and slow.',
  'The wind is turning against us.',
  'Pass me the landing net.',
  'Watch out for those rocks!',
  'My grandfather built this boat.',
  'Fresh bait, dug up this morning.',
];

describe('words', () => {
  test.each([
    ["That'll be 250 coins.", ["That'll be ten coins.", "That'll be two hundred and fifty coins."]],
    ['Yeah!', ['Yeah, I think we should head home.', 'YEAAAAHHHH!!']],
    ["Nice catch, that's a big one!", ['Nice!', "Nice catch, that's a big one!"]],
    ['That is another big one!', ['No!', "That's a big one!"]],
    ['', ['Thank you, captain, for the rod.', '']],
    ['С вас 250 монет.', ['С вас десять монет.', 'С вас двести пятьдесят монет.']],
    ['大きな魚が釣れた', ['今日は雨だね。', '大きな魚が釣れた！']],
    ['Head home, I think we should.', ['Head for the rocks.', 'I think we should head home.']],
    [
      "Let's see. I once saw a kraken out here, with arms like tree trunks, and a serpent that swallowed the ferry whole.",
      ['The tide is going out.', "Let's see…", 'Hand me that bucket.'],
    ],
  ])('"%s" finds its line automatically', (heard, lines) => {
    expect(outcomes([heard], linesOf(...lines))).toEqual(['auto 2']);
  });

  test.each([
    ['16', 'шестнадцать'],
    ['Три!', '3!'],
  ])('"%s" finds "%s" in a section too long to score whole', (heard, line) => {
    expect(outcomes([heard], linesOf(line, ...BOAT, ...BOAT.map((text) => `Well. ${text}`)))).toEqual(['auto 1']);
  });

  test('a short line is not found inside another word', () => {
    const [outcome] = outcomes(['I know a better place for fishing.'], linesOf('No.', 'I know a better spot to fish.'));
    expect(outcome).toMatch(/ 2$/);
  });

  test.each([
    ['No. I would rather walk home than sail with you.', 'No.'],
    ['Now!', 'No!'],
    ['Thank you.', 'Thank you, captain, for the rod.'],
    ['Has anybody seen my sandwich?', 'Looks like rain over the hills.'],
  ])('"%s" is not accepted as "%s", even when that is the only line', (heard, line) => {
    expect(matchAll([heard], linesOf(line))[0]?.state).toBe('review');
  });

  test('a dropped negation still finds its line, for the review list to flag', () => {
    expect(outcomes(['I can swim.'], linesOf("I can't swim.", 'Hand me that bucket.'))).toEqual(['auto 1']);
  });

  test('a scope without lines has nothing to match', () => {
    expect(outcomes(['Hello.'], [])).toEqual(['none null']);
  });
});

describe('wordless takes', () => {
  test('words invented over humming suggest the wordless line', () => {
    for (const text of ['Thank you.', 'Hmm hmm hmm.']) {
      expect(outcomes([text], linesOf('Pass me the landing net.', ''))).toEqual(['low-score 2']);
    }
  });

  test('two wordless lines need a file name', () => {
    expect(outcomes([''], linesOf('', ''))[0]).toMatch(/^low-margin/);
    expect(outcomes([{ text: '', file: 'boat/2.wav' }], linesOf('', ''))).toEqual(['auto 2']);
  });

  test('of two silent takes neither is accepted while a spoken line has no take', () => {
    expect(outcomes(['', ''], linesOf('Halt!', ''))).toEqual(['low-margin 2', 'line-taken 2']);
  });

  test('silence is never given a spoken line', () => {
    expect(outcomes([{ text: '', file: '1.wav' }], linesOf('Halt!'))).toEqual(['no-line null']);
  });
});

describe('equal and near-identical lines', () => {
  test('with no other evidence, equal lines go to review, one take each', () => {
    expect(outcomes(['Halt!', 'Halt!'], linesOf('Halt!', 'Halt!')).sort()).toEqual(['low-margin 1', 'low-margin 2']);
  });

  test.each(['boat/9.wav', 'boat/009 (v2).wav', 'boat/guard_09_take2.wav'])('%s names one of many', (file) => {
    expect(outcomes([{ text: 'Halt!', file }], linesOf(...Array(12).fill('Halt!')))).toEqual(['auto 9']);
  });

  test('the speaker in a path decides', () => {
    const lines = linesOf(...['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Old Tom'].map((speaker) => ({ text: 'Halt!', speaker })));
    expect(outcomes([{ text: 'Halt!', file: 'old_tom/halt.wav' }], lines)).toEqual(['auto 6']);
  });

  test('numbers in file names are ignored where the other takes contradict them', () => {
    const takes = [
      { text: 'Halt!', file: '1.wav' },
      ...BOAT.slice(0, 2).map((text, at) => ({ text, file: `${4 - at}.wav` })),
    ];
    expect(outcomes(takes, linesOf('Halt!', 'Halt!', ...BOAT))[0]).toMatch(/^low-margin/);
  });

  test('a file name never overrules the words', () => {
    expect(outcomes([{ text: BOAT[2] ?? '', file: '1.wav' }], linesOf(...BOAT))).toEqual(['auto 3']);
  });

  test('files recorded in script order decide by their place', () => {
    const texts = ['Halt!', ...BOAT, 'Halt!'];
    const takes = texts.map((text, at) => ({ text, file: `ZOOM${98 + at}.wav` }));
    expect(outcomes(takes, linesOf(...texts))).toEqual(texts.map((_, at) => `auto ${at + 1}`));
  });

  const near = ['We can sail out past the old lighthouse.', "We can't sail out past the old lighthouse."];

  test('near-identical lines pass when each has its own exact take', () => {
    expect(outcomes(near, linesOf(...near))).toEqual(['auto 1', 'auto 2']);
  });

  test('one take between near-identical lines is reviewed', () => {
    expect(outcomes(near.slice(0, 1), linesOf(...near))).toEqual(['low-margin 1']);
  });

  test('when two takes sound like one line and a similar line has none, neither passes', () => {
    const matches = matchAll(['I can swim.', 'I can swim.'], linesOf('I can swim.', "I can't swim."));
    expect(matches.map((match) => match.state)).toEqual(['review', 'review']);
  });
});

describe('names and languages', () => {
  const named = (files: string[], lines = linesOf(...BOAT, 'Halt!', 'Halt!')) =>
    matchAll(
      files.map((file, at) => ({ file, text: BOAT[at] ?? 'Halt!' })),
      lines,
    );

  test('of two numbers in a name, the one that the other takes bear out counts', () => {
    const files = [1, 2, 3, 4, 5, 6, 8].map((line) => `07_mira_00${line}_v2.wav`);
    expect(named(files).at(-1)).toMatchObject({ state: 'auto', lineKey: 8 });
  });

  test('a take number is not a line number', () => {
    expect(outcomes([{ text: 'Halt!', file: '2 (take 1).wav' }], linesOf('Halt!', 'Halt!'))).toEqual(['auto 2']);
  });

  test('two swapped files keep the lines that they read, and are marked', () => {
    const matches = named(['1.wav', '2.wav', '4.wav', '3.wav', '5.wav']);
    expect(matches.map((match) => match.lineKey)).toEqual([1, 2, 3, 4, 5]);
    expect(matches.map((match) => match.namedLine)).toEqual([undefined, undefined, '4', '3', undefined]);
  });

  test('files numbered by something else are not marked', () => {
    expect(named(['2.wav', '3.wav', '4.wav', '1.wav']).some((match) => match.namedLine)).toBe(false);
  });

  test('the language heard decides between lines that are written alike', () => {
    const lines = linesOf({ text: 'Taxi!', language: 'en-US' }, { text: 'Taxi!', language: 'French' });
    expect(outcomes([{ text: 'Taxi!', language: 'fr' }], lines)).toEqual(['auto 2']);
  });
});

describe('the last take and the last line', () => {
  const lines = linesOf(...BOAT, 'They ignore me.');

  test('a badly heard take passes once every other line has its take', () => {
    expect(outcomes(['They end know my.'], lines)).toEqual(['low-score 7']);
    expect(outcomes([...BOAT, 'They end know my.'], lines).at(-1)).toBe('auto 7');
    expect(outcomes([...BOAT, 'They end know my.'], lines, { minScore: 81, minMargin: 8 }).at(-1)).toBe('low-score 7');
  });

  test('an ad-lib is not given the line that nobody recorded', () => {
    expect(outcomes([...BOAT, 'Has anybody seen my sandwich?'], lines).at(-1)).toBe('no-line null');
    expect(outcomes([...BOAT, 'No. I would rather walk home.'], linesOf(...BOAT, 'No.')).at(-1)).toBe('low-score 7');
  });
});

describe('spare takes', () => {
  test('a further read displaces nobody and is offered its line', () => {
    const lines = linesOf(...BOAT);
    const alone = outcomes(BOAT, lines);
    expect(outcomes([...BOAT, BOAT[1] ?? ''], lines)).toEqual([...alone, 'line-taken 2']);
    expect(outcomes([...BOAT, 'Has anybody seen my sandwich?'], lines)).toEqual([...alone, 'no-line null']);
  });

  test("a person's choice holds its line against a better read", () => {
    const takes = [BOAT[0] ?? '', { text: 'Real tin.', decided: 1 }, { text: BOAT[1] ?? '', decided: null }];
    expect(outcomes(takes, linesOf(...BOAT))).toEqual(['line-taken 1', 'manual 1', 'manual null']);
  });

  test('thresholds decide what is automatic', () => {
    const run = (minScore: number) =>
      outcomes(['Pass me that landing net.'], linesOf(...BOAT), { minScore, minMargin: 8 });
    expect([run(80), run(99)]).toEqual([['auto 3'], ['low-score 3']]);
  });
});

test('no line is given out twice, and every automatic match clears both thresholds as shown', () => {
  const text = fc.array(fc.constantFrom('no', 'know', 'big', 'fish', 'halt!', '7', 'seven', 'lighthouse'), {
    maxLength: 5,
  });
  const texts = fc.array(
    text.map((words) => words.join(' ')),
    { maxLength: 14, size: 'max' },
  );
  fc.assert(
    fc.property(texts, texts, (takes, lines) => {
      const automatic = matchAll(takes, linesOf(...lines)).filter((match) => match.state === 'auto');
      expect(new Set(automatic.map((match) => match.lineKey)).size).toBe(automatic.length);
      for (const { lineKey, candidates } of automatic) {
        const [best, second] = candidates;
        expect(best?.lineKey).toBe(lineKey);
        expect(best?.score).toBeGreaterThanOrEqual(80);
        expect((best?.score ?? 0) - (second?.score ?? 0)).toBeGreaterThan(7.95);
      }
    }),
    { seed: 3, numRuns: 400 },
  );
});
