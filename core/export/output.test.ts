import Papa from 'papaparse';
import { expect, test } from 'vitest';
import type { Take } from '../take.ts';
import { moduleNames } from './names.ts';
import { audioOf, projectFiles, renderTake } from './output.ts';
import { lineOf, matched, SAMPLE_LINES, SAMPLE_TAKES, takeOf, wordsOf } from './testing/takes.ts';

function outputOf(takes: Take[]) {
  const names = moduleNames(takes);
  const rendered = takes.map((take) =>
    renderTake(take, names.get(take.id), audioOf(take.id === 1 ? '123' : undefined)),
  );
  const files = [
    ...rendered.flatMap((r) => r.files),
    ...projectFiles({ rendered, takes, lines: SAMPLE_LINES, player: [] }),
  ];
  return new Map(files.map(({ path, content }) => [path, [...content].join('')]));
}

const sample = outputOf(SAMPLE_TAKES);

test.each([...sample.keys()])('%s is as its golden file', async (path) => {
  await expect(sample.get(path)).toMatchFileSnapshot(`golden/${path}`);
});

test('only the chosen take of a confirmed match stands for its line', () => {
  const line = lineOf(1, 'Hi.');
  const index = outputOf([
    takeOf(1, 'spare', [], { ...matched(line), role: 'alternate' }),
    takeOf(2, 'unsure', [], { line, match: { state: 'review', lineKey: 1, doubt: 'low-score', candidates: [] } }),
    takeOf(3, 'picked', [], { line, match: { state: 'manual', lineKey: 1, candidates: [] } }),
  ]).get('src/Index.luau');
  expect(index?.match(/\["1"\].*/g)).toEqual(['["1"] = Barks.BarkPicked,']);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '=1\n+1'])('a line such as %j stays text in the sheet', (text) => {
  const csv = outputOf([takeOf(1, 'a', wordsOf(text))]).get('localization.csv') ?? '';
  expect(Papa.parse(csv, { header: true }).data[0]).toMatchObject({ Key: 'BarkA', Source: `'${text}` });
});

test("a take cut from a long recording is timed from its own start, where the game's audio starts", () => {
  const files = outputOf([takeOf(1, 'a', wordsOf('Hi', [60_200]), { startMs: 60_000 })]);
  expect(files.get('src/Barks/BarkA.luau')).toContain('{ Text = "", Duration = 0, Delay = 0.2 }');
  expect(files.get('subtitles/BarkA.srt')).toContain('00:00:00,200 -->');
});

test('WebVTT word times only ever rise', () => {
  const vtt = outputOf([takeOf(1, 'a', wordsOf('a b c d', [1000, 1000, 1020, 1020]))]).get('subtitles/BarkA.vtt');
  expect(vtt).toContain('\na b <00:00:01.020>c d\n');
});

test('the report lists pickups, and accepted takes whose words are not the script’s', () => {
  const [line] = SAMPLE_LINES;
  const report = outputOf([
    takeOf(1, 'same', wordsOf('nice catch!'), matched(line)),
    takeOf(2, 'other', wordsOf('Nice <fish>.'), { ...matched(line), review: 'heard' }),
    takeOf(3, 'again', wordsOf('Nice catch.'), { review: 'pickup', decision: { pickup: 'Louder' } }),
  ]).get('review.md');
  expect(report).toContain(
    'not as scripted (1)\n\n### other.wav\n\n- Line 33: Nice catch.\n- Heard: Nice \\<fish\\>.\n',
  );
  expect(report).toContain('- Pickup: Louder');
});

test("a long recording's reads get modules, places in the report and label files of their own", () => {
  const region = (id: number, startMs: number, changes: Partial<Take>) =>
    takeOf(id, `day1 ${startMs}`, wordsOf('Hi', [startMs]), { file: 'day1.wav', recordingId: 9, startMs, ...changes });
  const files = outputOf([region(1, 500, matched(SAMPLE_LINES[0])), region(2, 7_200_000, { review: 'doubtful' })]);
  expect(files.get('src/Index.luau')).toContain('["33"] = Barks.BarkDay01At500,');
  expect(files.has('src/Barks/BarkDay01At7200000.luau')).toBe(true);
  expect(files.get('review.md')).toContain('### day1.wav at 2:00:00.00\n');
  expect(files.get('labels/RecordingDay01.audacity.txt')).toBe(
    '0.500000\t1.000000\t33 | Hi\n7200.000000\t7200.500000\t? | Hi\n',
  );
  expect(files.get('labels/RecordingDay01.reaper.csv')).toContain('R2,? | Hi,2:00:00.000,2:00:00.500,0:00.500');
});
