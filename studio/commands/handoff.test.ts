import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { nameGiver } from '../../core/handoff/file-names.ts';
import { sightOf } from '../../core/takes/summary.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { readForListening } from '../audio/read.ts';
import { deskWith } from '../testing/desk.ts';

const SCRIPT = `# Boat
007. Mira: Reel it in, nice and slow.
2. Mira: I can't swim in that water.
3. Tom: =Throw the anchor over the side.
4. Tom: The wind is picking up tonight.
5. Tom: Bring me three silver perch.
# Shop
33. Šimon: Fresh bait for sale today.`;

const TAKES = {
  'boat/007.wav': 'Reel it in, nice and slow.',
  'boat/2.wav': 'I can swim in that water.',
  'boat/4.wav': 'The wind is picking up tonight.',
  'boat/5.wav': 'Bring me three silver perch.',
};

function sheetIn(folder: string, name: string) {
  const book = read(readFileSync(join(folder, 'out/paperwork', `${name}.xlsx`)));
  return utils.sheet_to_json<Record<string, string>>(book.Sheets[book.SheetNames[0]]);
}

async function withPickups() {
  const desk = await deskWith(SCRIPT, TAKES);
  await desk.call('accept', desk.seen('boat/5.wav'));
  await desk.call('pickUpTake', { ...desk.seen('boat/4.wav'), note: 'More urgent' });
  await desk.rewriteScript(SCRIPT.replace('three silver perch', 'four golden perch'));
  return { ...desk, result: await desk.call('exportPaperwork', {}) };
}

test('each actor gets a sheet of what is missing, misread, asked for or rewritten, with the name to save it under', async () => {
  const { folder, result } = await withPickups();
  expect(result).toMatchObject({ pickups: 5, problems: [] });
  expect(sheetIn(folder, 'Pickups - Mira')).toMatchObject([
    { Id: '2', Reason: 'Misread', 'Recorded as': 'I can swim in that water.', 'File name': 'boat/2 (v2).wav' },
  ]);
  expect(sheetIn(folder, 'Pickups - Tom')).toMatchObject([
    { Line: '=Throw the anchor over the side.', Reason: 'Missing', 'File name': 'boat/3.wav' },
    { Reason: 'Asked for', Note: 'More urgent' },
    { Line: 'Bring me four golden perch.', Reason: 'Rewritten', 'File name': 'boat/5 (v2).wav' },
  ]);
  expect(sheetIn(folder, 'Pickups - Šimon')).toMatchObject([{ 'File name': 'Shop/33.wav' }]);
  expect(readFileSync(join(folder, 'out/paperwork/Pickups - Tom.csv'), 'utf8')).toContain(`"'=Throw`);
});

test('pickups returned under those names find their lines, wait beside an accepted take, and leave the sheets', async () => {
  const { folder, record, take, call } = await withPickups();
  const rows = ['Mira', 'Tom', 'Šimon'].flatMap((actor) => sheetIn(folder, `Pickups - ${actor}`));
  await record(Object.fromEntries(rows.map((row) => [row['File name'], row.Line])));
  expect(rows.map((row) => take(row['File name']).line?.id)).toEqual(rows.map((row) => row.Id));
  expect([take('boat/5.wav').role, take('boat/5 (v2).wav').review]).toEqual(['chosen', 'doubtful']);
  expect(await call('exportPaperwork', {})).toMatchObject({
    pickups: 0,
    files: ['As recorded.xlsx', 'As recorded.csv'],
  });
  expect(readdirSync(join(folder, 'out/paperwork')).filter((name) => name.startsWith('Pickups'))).toEqual([]);
});

test('the as-recorded script has every line as spoken, the same in both formats, with ids as written', async () => {
  const { folder } = await withPickups();
  const rows = sheetIn(folder, 'As recorded');
  expect(rows.slice(0, 3)).toMatchObject([
    { Id: '007', Differs: '', File: 'boat/007.wav', Status: 'Accepted automatically' },
    { Script: "I can't swim in that water.", 'As recorded': 'I can swim in that water.', Differs: 'Yes' },
    { Id: '3', Status: 'No take' },
  ]);
  const csv = readFileSync(join(folder, 'out/paperwork/As recorded.csv'), 'utf8').replace("'=", '=');
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toEqual(rows);
});

test('chosen takes are exported under their lines: a whole file as it is, and a region as just that sound', async () => {
  const day = 'The wind is picking up tonight. Bring me three silver perch.';
  const { folder, call, seen, studio } = await deskWith(SCRIPT, {
    'boat/a.wav': TAKES['boat/007.wav'],
    'boat/day.wav': day,
  });
  await call('splitTake', { ...seen('boat/day.wav'), atMs: 2080 });
  const region = studio.project.takes[2];
  await call('accept', { takeId: region.id, sight: sightOf(region) });
  expect((await call('exportTakes', {})).files).toEqual(['007.wav', '4.wav', '5.wav']);
  expect(readFileSync(join(folder, 'out/takes/007.wav')).equals(readFileSync(join(folder, 'boat/a.wav')))).toBe(true);
  const exported = await readForListening({ path: join(folder, 'out/takes/5.wav'), name: '' });
  expect(Buffer.from(exported).equals(await readForListening(studio.project.audioFile(region), region))).toBe(true);
});

test('a sheet that someone filled in, and files that are not ours, are never replaced or removed', async () => {
  const { folder, write, call, record } = await withPickups();
  write('out/paperwork/Pickups - Tom.csv', 'with notes');
  write('out/paperwork/Pickups - Mira.csv', 'with notes');
  await record({ 'boat/2 (v2).wav': "I can't swim in that water." });
  expect((await call('exportPaperwork', {})).problems).toMatchObject([{ code: 'output-changed-by-hand' }]);
  await call('run', { phases: ['generate'] });
  const kept = ['Tom.csv', 'Mira.csv', 'Mira.xlsx', 'Tom.xlsx'].map((name) =>
    join(folder, 'out/paperwork', `Pickups - ${name}`),
  );
  expect(kept.slice(0, 2).map((path) => readFileSync(path, 'utf8'))).toEqual(['with notes', 'with notes']);
  expect(kept.slice(2).map(existsSync)).toEqual([false, true]);
});

test('nothing is written through a link, or under a name that leads elsewhere', async () => {
  const { folder, call } = await deskWith(SCRIPT, TAKES);
  mkdirSync(join(folder, 'out'), { recursive: true });
  symlinkSync(scratchFolder(), join(folder, 'out/takes'));
  await expect(call('exportTakes', {})).rejects.toMatchObject({ problem: { code: 'link-in-project' } });
  expect(['../a', 'boat/3', 'Boat:3', 'CON', '..'].map(nameGiver())).toEqual([
    '_a',
    'boat_3',
    'Boat_3 (2)',
    '_CON',
    '_',
  ]);
});
