import { execFile } from 'node:child_process';
import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';

let folder: string;
const labels = (...args: string[]) =>
  promisify(execFile)(process.execPath, [join(import.meta.dirname, 'main.ts'), 'labels', ...args], { cwd: folder });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'wordclock-'));
  await mkdir(join(folder, 'game'));
  await cp(join(import.meta.dirname, '../resources/demo/monologues/legend.ogg'), join(folder, 'game/day1.ogg'));
});
afterAll(() => rm(folder, { recursive: true }));

test("Audacity's labels go in and come out as REAPER's regions, and a faulty file changes nothing", async () => {
  await writeFile(join(folder, 'good.txt'), '\ufeff1.25\t7\t33\r\n8\t9.5\taside\r\n');
  await writeFile(join(folder, 'late.txt'), '1\t2\t33\n50\t51\t34\n');
  expect((await labels('import', 'game', 'day1.ogg', 'good.txt')).stdout).toContain('2 regions');
  await expect(labels('import', 'game', 'day1.ogg', 'late.txt')).rejects.toThrow('Row 2 of late.txt lies past the end');
  const { stdout } = await labels('export', 'game', 'game/day1.ogg', '--format', 'reaper');
  expect(stdout).toBe(
    '#,Name,Start,End,Length\r\nR1,? |,0:01.250,0:07.000,0:05.750\r\nR2,aside |,0:08.000,0:09.500,0:01.500\r\n',
  );
});

test('a missing label file or recording is named', async () => {
  await expect(labels('import', 'game', 'day1.ogg', 'gone.txt')).rejects.toThrow('gone.txt cannot be used');
  await expect(labels('export', 'game', 'day2.wav')).rejects.toThrow(
    "day2.wav is not one of the project's audio files",
  );
});
