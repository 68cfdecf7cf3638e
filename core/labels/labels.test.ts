import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf, matched, takeOf, wordsOf } from '../export/testing/takes.ts';
import { StudioError } from '../problem.ts';
import { LABEL_FORMATS } from './label-text.ts';
import { readLabels } from './read.ts';
import { writeLabels } from './write.ts';

const THREE_HOURS_MS = 10_800_000;
const read = (text: string) => readLabels(text, 'day1.txt', THREE_HOURS_MS);

test.each([
  ['Audacity labels', '1.500000\t3.250000\t33\n7200.000000\t7202.000000\t\n'],
  ['with frequencies, out of order', '7200\t7202\n\\\t-1.0\t6334.5\n\n1.5\t3.25\t33\n\\\t80.0\t900.0'],
  ['with decimal commas and CRLF', '1,500000\t3,250000\t33\r\n7200,000000\t7202,000000\t\r\n'],
  ['quoted by a spreadsheet', '"1.5"\t"3.25"\t"33"\n"7200"\t"7202"\t""'],
  ['typed with spaces', ' 1.5  3.25  33 \n7200 7202'],
  [
    'a REAPER list',
    '#,Name,Start,End,Length\nR1,33,0:01.500,0:03.250,0:01.750\nR2,,2:00:00.000,2:00:02.000,0:02.000\n',
  ],
  ['with a title, semicolons and empty rows', 'Day 1\n;;\nEND;Name;"start";#\n3,25;33;1,5;R1\n;;;\n7202;;7200;R2'],
])('%s give the same regions', (_, text) => {
  expect(read(text).regions).toEqual([
    { startMs: 1500, endMs: 3250, label: '33', aside: false },
    { startMs: 7_200_000, endMs: 7_202_000, label: null, aside: false },
  ]);
});

test('points alone cut the recording, and among regions they are only notes', () => {
  expect(read('5\t5\t33\n9\t9\t34').regions).toMatchObject([
    { startMs: 5000, endMs: 9000 },
    { startMs: 9000, endMs: THREE_HOURS_MS },
  ]);
  expect(read('#,Name,Start,End\nM1,cough,2,\nR1,33,1,3')).toMatchObject({
    regions: [{ label: '33' }],
    pointsLeftOut: 1,
  });
});

test.each([
  ['#,Name,Start,End\nR1,a,1.1.00,2.1.00', 'Row 2 of day1.txt has "1.1.00"'],
  ['#,Name,Start,End\nR1,a,00:00:05:15,00:00:06:00', 'has "00:00:05:15"'],
  ['#,Name,Start,End\nR1,a,48000,96000', 'Row 2 of day1.txt lies past the end'],
  ['#,Name,Start,End\nR1,"a,1,2\nR2,b,3,4', 'quotation mark'],
  ['1\t3\ta\n2\t4\tb', 'Row 2 of day1.txt overlaps row 1'],
  ['\t3.25\t33', 'has "" where a time should be'],
  ['3\t1\ta', 'does not end after it starts'],
  ['Reel it in!', 'has "Reel" where a time should be'],
  ['\n\n', 'holds no labels'],
  ['1\t1\n'.repeat(20_001), 'over the limit'],
])('case %# is refused with its cause', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

const TAKES = [
  takeOf(2, 'day1 7200000', wordsOf('Reel it, "now"!'), {
    ...matched(lineOf(33, '')),
    startMs: 7_200_000,
    endMs: 7_201_250,
  }),
  takeOf(1, 'day1 500', wordsOf('Line 33, start, end.'), { startMs: 500, endMs: 1900, aside: true }),
  takeOf(3, 'day1 7300000', [], { startMs: 7_300_000, endMs: 7_301_000 }),
];

test.each(LABEL_FORMATS)('%s labels are as their golden file, and read back as the same regions', async (format) => {
  const text = writeLabels(TAKES, format);
  await expect(text.replaceAll('\r', '')).toMatchFileSnapshot(`golden/${format}.txt`);
  expect(read(text).regions).toEqual([
    { startMs: 500, endMs: 1900, label: null, aside: true },
    { startMs: 7_200_000, endMs: 7_201_250, label: '33', aside: false },
    { startMs: 7_300_000, endMs: 7_301_000, label: null, aside: false },
  ]);
});

test('any times and words survive the trip to the millisecond', () => {
  const drawn = fc.array(
    fc.tuple(fc.nat(400_000), fc.integer({ min: 1, max: 400_000 }), fc.string({ unit: 'binary' })),
    {
      minLength: 1,
    },
  );
  const property = fc.property(drawn, fc.constantFrom(...LABEL_FORMATS), (reads, format) => {
    let endMs = 0;
    const takes = reads.map(([gapMs, lengthMs, text], id) => {
      endMs += gapMs + lengthMs;
      return takeOf(id, 'day1', wordsOf(text), { startMs: endMs - lengthMs, endMs });
    });
    const spans = takes.map((take) => ({ startMs: take.startMs, endMs: take.endMs }));
    expect(read(writeLabels(takes, format)).regions).toMatchObject(spans);
  });
  fc.assert(property, { seed: 7 });
});

test('any text gives regions or a message, never a crash', () => {
  const piece = fc.constantFrom('Start', 'End', ',', '\t', '\n', '"', '1', '2.5', ':', '\\', ' ', '-');
  const property = fc.property(fc.string({ unit: piece, maxLength: 30, size: 'max' }), (text) => {
    try {
      expect(read(text).regions.every(({ startMs, endMs }) => startMs < endMs)).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(StudioError);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});
