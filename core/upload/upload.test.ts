import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf, matched, takeOf, wordsOf } from '../export/testing/takes.ts';
import { formatLock, parseLock } from './lock-format.ts';
import { labelOf, tagIn, tagOf } from './names.ts';
import { holdBackRetakes } from './played.ts';
import { clipKey, standingUploads, type Upload } from './upload.ts';

const audio = fc.stringMatching(/^[0-9a-f]{64}$/);
const HASH = 'a'.repeat(64);

const upload = fc
  .record({
    id: fc.uuid(),
    revision: fc.nat(),
    audio: fc.oneof(audio, fc.constant(HASH)),
    group: fc.constant('42'),
    file: fc.string({ unit: 'binary' }),
    name: fc.string(),
    sentAt: fc.constantFrom('2030-01-01T00:00:00.000Z', '2030-01-02T00:00:00.000Z'),
    state: fc.constantFrom(
      'sending',
      'unknown',
      'processing',
      'abandoned',
      'failed',
      'pending',
      'approved',
      'rejected',
    ),
    operation: fc.constantFrom(null, 'operations/a-1'),
    detail: fc.option(fc.string()),
  })
  .map((fields) => ({ ...fields, assetId: /pending|approved|rejected/.test(fields.state) ? '123' : null }) as Upload);

test('the lock file gives back what it was given, in the same bytes whatever the order', () => {
  fc.assert(
    fc.property(fc.uniqueArray(upload, { selector: ({ id }) => id }), (uploads) => {
      const clips = new Map(uploads.map((each) => [`${each.id}:0-1`, each.audio]));
      const text = formatLock({ uploads, clips });
      const read = parseLock(JSON.parse(text));
      expect([new Set(read.uploads), read.clips]).toEqual([new Set(uploads), clips]);
      expect(formatLock({ uploads: uploads.toReversed(), clips: new Map([...clips].reverse()) })).toBe(text);
    }),
    { seed: 1 },
  );
});

test('audio that has a playable asset keeps it, whatever other attempts were made', () => {
  fc.assert(
    fc.property(fc.array(upload), (uploads) => {
      const isPlayable = ({ state }: Upload) => state === 'approved' || state === 'pending';
      const standing = standingUploads(uploads);
      expect(uploads.filter(isPlayable).every((each) => isPlayable(standing.get(each.audio)))).toBe(true);
    }),
    { seed: 1 },
  );
});

test('every name is short ASCII that ends in its tag', () => {
  const slot = fc
    .array(fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[a-z0-9]{15,30}$/)))
    .map((parts) => parts.join('/'));
  fc.assert(
    fc.property(slot, audio, (path, hash) => {
      const { name } = labelOf({ kind: 'monologue', slot: path, words: [] }, hash);
      expect(name).toMatch(/^[a-z\d ]{1,50}$/);
      expect(tagIn(name)).toBe(tagOf(hash));
    }),
    { seed: 1 },
  );
});

test('a name holds the folder and the number, unless the take says them', () => {
  const nameOf = (slot: string, text: string) => labelOf({ kind: 'bark', slot, words: wordsOf(text) }, HASH).name;
  expect(nameOf('boat/33 nice catch', 'Nice catch!')).toBe('bark boat 33 rrrrrrrr');
  expect(nameOf('nicecatch/250 coins', 'Nice catch! 250 coins.')).toBe('bark rrrrrrrr');
});

const line = lineOf(1, 'Reel it in!');
const read = (id: number, slot: string, text: string, more = {}) => ({
  ...takeOf(id, slot, wordsOf(text), matched(line)),
  sourceHash: `source ${id}`,
  ...more,
});
const approving = (take) => (key: string) =>
  key === clipKey(take) ? ({ state: 'approved', assetId: '123' } as Upload) : undefined;

test('a line stays with its approved read until the newly chosen one is approved', () => {
  const [old, fresh] = [read(1, 'a', 'Reel it in!', { role: 'alternate' }), read(2, 'b', 'Reel it in now!')];
  expect(holdBackRetakes([old, fresh], [], approving(old))).toMatchObject({
    takes: [{ role: 'chosen' }, { role: 'alternate' }],
    assetIds: new Map([[1, '123']]),
    heldBack: [fresh.file],
  });
  expect(holdBackRetakes([old, fresh], [], approving(fresh)).takes).toEqual([old, fresh]);
});

test('a file overwritten with another line does not play the old line under the new one', () => {
  const [old, fresh] = [read(1, 'a', 'Nice catch!'), read(2, 'a', 'Reel it in!')];
  const played = (lineKeys: number[]) => holdBackRetakes([fresh], [{ ...old, lineKeys }], approving(old));
  expect(played([line.key + 1])).toEqual({ takes: [fresh], assetIds: new Map(), heldBack: [] });
  expect(played([line.key]).takes[0].words).toEqual(old.words);
});
