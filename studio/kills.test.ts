import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../db/database.ts';
import { copyAsVersion, inspect } from '../db/testing/older.ts';
import { scratchFolder } from '../native-models/testing/job.ts';
import { Project } from './project/project.ts';
import { deskWith } from './testing/desk.ts';

/** Transcription has fewest, since each of its kills loads the models again. */
const KILLS = { import: 45, editing: 45, generation: 45, migration: 45, transcription: 20 };
const TEN_MINUTES_MS = 600_000;

const TEXTS = Array.from({ length: 12 }, (_, at) => `Stow crate number ${at + 1} below deck.`);
const scriptOf = (texts: string[]) => `# Boat\n${texts.map((text, at) => `${at + 1}. ${text}`).join('\n')}`;
const boatDesk = () => deskWith(scriptOf(TEXTS), Object.fromEntries(TEXTS.map((text, at) => [`boat/${at}.wav`, text])));
const databaseIn = (folder: string) => join(folder, '.wordclock/project.db');
const SOUND = { integrity: 'ok', danglingKeys: [] };

type Said = { ready?: true; takeId?: number; note?: number; opening?: string };

/** Kills a process again and again, each time after a seeded delay into its work, and gives what it had said. */
async function* kills(work: keyof typeof KILLS, folder: string, longestDelayMs: number) {
  const env = { ...process.env, NODE_COMPILE_CACHE: scratchFolder() };
  const delays = fc.sample(fc.nat(longestDelayMs), { seed: 11, numRuns: KILLS[work], unbiased: true });
  for (const [trial, delayMs] of delays.entries()) {
    const args = [join(import.meta.dirname, 'testing/victim.ts'), work, folder, String(trial * 100_001)];
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const exited = once(child, 'exit');
    const said: Said[] = [];
    for await (const line of createInterface(child.stdout)) {
      said.push(JSON.parse(line));
      if (said.at(-1)?.ready) setTimeout(() => child.kill('SIGKILL'), delayMs);
    }
    await exited;
    expect(child.killed, `trial ${trial} ended by itself`).toBe(true);
    yield said;
  }
}

/** After each kill the database is sound and holds every edit acknowledged so far. Gives the project, reopened. */
async function* survivors(desk: Awaited<ReturnType<typeof deskWith>>, work: keyof typeof KILLS, delayMs: number) {
  const acknowledged: Said[] = [];
  await desk.call('close', {});
  for await (const said of kills(work, desk.folder, delayMs)) {
    acknowledged.push(...said.filter(({ note }) => note !== undefined));
    const { decisions, ...health } = inspect(databaseIn(desk.folder));
    expect(health).toMatchObject(SOUND);
    const stored = new Set(decisions.map((value) => Number(JSON.parse(value).pickup)));
    expect(acknowledged.filter(({ note }) => !stored.has(note))).toEqual([]);

    await desk.restart();
    await desk.call('scan', {});
    const { project } = desk.studio;
    for (const [takeId, note] of new Map(acknowledged.map(({ takeId, note }) => [takeId, note]))) {
      expect(Number(project.entry(takeId).take.decision.pickup)).toBeGreaterThanOrEqual(note);
    }
    yield project;
    await desk.call('close', {});
  }
  expect(acknowledged.length).toBeGreaterThanOrEqual(KILLS[work]);
}

test('kills during import leave one script whole, and every edit', { timeout: TEN_MINUTES_MS }, async () => {
  const desk = await boatDesk();
  const versions = [TEXTS, ['A new opening.', ...TEXTS.slice(2).map((text) => text.replace('below', 'under'))]];
  for (const [at, texts] of versions.entries()) desk.write(`.script${at}`, scriptOf(texts));
  for await (const { lines } of survivors(desk, 'import', 60)) {
    expect(versions).toContainEqual(lines.map((line) => line.text));
  }
});

test('kills during editing, undo and redo lose no acknowledged edit', { timeout: TEN_MINUTES_MS }, async () => {
  const desk = await boatDesk();
  for await (const { database } of survivors(desk, 'editing', 60)) {
    const halves = database.prepare('SELECT id FROM edit WHERE id NOT IN (SELECT edit_id FROM decision)');
    expect(halves.all()).toEqual([]);
  }
});

test('after kills during generation, the next gives the bytes of a fresh one', {
  timeout: TEN_MINUTES_MS,
}, async () => {
  const desk = await boatDesk();
  const out = join(desk.folder, 'out');
  async function generated() {
    const { generate, problems } = await desk.call('run', { phases: ['generate'] });
    expect(problems).toEqual([]);
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    return { written: generate?.written, files: new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])) };
  }
  let unfinished = 0;
  for await (const _project of survivors(desk, 'generation', 80)) {
    const mended = await generated();
    if (mended.written) unfinished++;
    rmSync(out, { recursive: true });
    expect(mended.files).toEqual((await generated()).files);
  }
  expect(unfinished).toBeGreaterThan(0);
});

test('kills while Whisper transcribes leave whole transcripts, and every edit', {
  timeout: TEN_MINUTES_MS,
}, async () => {
  const desk = await deskWith('# Shop\n33. Fresh bait, dug up this morning.', {});
  cpSync(join(import.meta.dirname, '../resources/demo/shop'), join(desk.folder, 'shop'), { recursive: true });
  await desk.call('run', { phases: ['transcribe'], model: 'tiny', language: 'en' });
  let before = 5;
  for await (const { database } of survivors(desk, 'transcription', 400)) {
    const whole = database.prepare(`
      SELECT id IN (SELECT transcript_id FROM word) AND id IN (SELECT transcript_id FROM acoustics) FROM transcript`);
    const transcripts = whole.pluck().all();
    expect(transcripts).not.toContain(0);
    expect(transcripts.length).toBeGreaterThan(before);
    before = transcripts.length;
  }
});

test('kills during a migration leave the old database or the new, and a backup', {
  timeout: TEN_MINUTES_MS,
}, async () => {
  const desk = await boatDesk();
  for (const file of ['boat/1.wav', 'boat/2.wav']) await desk.call('accept', desk.seen(file));
  const folder = scratchFolder();
  copyAsVersion(databaseIn(desk.folder), join(folder, 'old.db'), 1);
  const old = inspect(join(folder, 'old.db'));
  expect(old).toMatchObject({ ...SOUND, decisions: { length: 2 } });

  const versionsLeft = new Set();
  for await (const said of kills('migration', folder, 60)) {
    const project = said.findLast(({ opening }) => opening)?.opening;
    const backup = `${databaseIn(project)}.v1.backup`;
    const left = inspect(databaseIn(project));
    expect(left).toEqual({ ...old, version: left.version });
    versionsLeft.add(left.version);
    if (left.version !== 1 || existsSync(backup)) expect(inspect(backup)).toEqual(old);

    const reopened = new Project(project);
    expect(reopened.takes.filter((take) => take.review === 'heard')).toHaveLength(2);
    reopened.close();
    expect(inspect(backup)).toEqual(old);
  }
  expect(versionsLeft).toEqual(new Set([1, MIGRATIONS.length]));
});
