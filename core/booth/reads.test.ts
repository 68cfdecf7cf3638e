import { expect, test } from 'vitest';
import { scopeOfFolder } from '../matching/scope.ts';
import { DEFAULT_SETTINGS } from '../settings.ts';
import { folderOf } from '../takes/placement.ts';
import { entriesOf, type FeedChunk, followFeed, ticksOf } from './feed.ts';
import { lastRead } from './reads.ts';
import { recordingStem } from './recording-name.ts';
import { wordsIn } from './testing/sound.ts';

const LINES = ["I can't swim.", 'Throw it back, it has some growing to do.', 'No.', 'Halt!', 'Halt!', ''].map(
  (text, key) => {
    return { key, id: `${key}`, label: `${key}`, scope: '', speaker: null, direction: null, language: null, text };
  },
);

/** Says each text after a pause of a second, and gives what the Booth then shows, oldest first. */
function say(...texts: string[]) {
  const finals = texts.map((text, chunk) => {
    const span = { startMs: chunk * 2000, endMs: chunk * 2000 + 1000 };
    return {
      ...span,
      chunk,
      text,
      words: wordsIn(text),
      language: 'en',
      speechEndMs: 0,
      modelMs: 0,
      lines: text ? [{ ...span, text }] : [],
    };
  });
  let feed: readonly FeedChunk[] = [];
  for (const final of finals) {
    const read = lastRead(finals.slice(0, final.chunk + 1), LINES, DEFAULT_SETTINGS);
    feed = followFeed(feed, { type: 'final', ...final, isRepeat: false });
    if (read) feed = followFeed(feed, { type: 'read', read });
  }
  const entries = entriesOf(feed);
  return { reads: entries.map(({ read }) => read).reverse(), ticks: ticksOf(entries) };
}

test('a read shows what differed, and its line keeps its best read', () => {
  const { reads, ticks } = say('I can swim.', 'I cannot swim', 'I can swim.');
  expect(reads.map((read) => read?.verdict)).toEqual(['differs', 'exact', 'differs']);
  expect(reads[0]?.passages[1]).toEqual({ kind: 'changed', heard: 'can', scripted: "can't" });
  expect(ticks.get(0)).toMatchObject({ verdict: 'exact', reads: { length: 3 } });
});

test('a line with a pause in it is one read', () => {
  expect(say('Throw it back,', 'it has some growing to do.').reads).toMatchObject([
    { verdict: 'exact', lineKey: 1, chunks: [0, 1], startMs: 0, endMs: 3000 },
  ]);
});

test('nothing doubtful ticks a line', () => {
  const { reads } = say('Line three, take two.', 'Halt!', '', 'I know a better place for fishing.');
  expect(reads.slice(0, 3)).toMatchObject([
    { verdict: 'aside' },
    { verdict: 'unsure' },
    { verdict: 'unsure', lineKey: 5 },
  ]);
  expect(['unsure', 'unscripted']).toContain(reads[3]?.verdict);
});

test.each(['Shop', 'Act 1/Boat', 'What? "No": 釣り', '../..//Up', 'CON'])(
  'a recording of %s is in that section',
  (scope) => {
    const stem = recordingStem(scope, '2027-01-05T14:30:05.250');
    expect(stem).toMatch(/^booth(\/[^./?":]+)+\/20270105-143005$/);
    expect(scopeOfFolder(folderOf(stem), ['Other', scope])).toBe(scope);
  },
);
