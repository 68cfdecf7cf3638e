import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { copyAsVersion, inspect } from '../db/testing/older.ts';
import { tryExclusiveLock } from '../db/uploads.ts';
import { scratchFolder } from '../native-models/testing/job.ts';
import { listenTo } from './listen.ts';
import { deskWith } from './testing/desk.ts';

const boatDesk = () =>
  deskWith('# Boat\n3. Reel it in.\n4. Mind the wet boards.', {
    'boat/3.wav': 'Reel it in.',
    'boat/4.wav': 'Mind the wet boards.',
  });
const saying = (message: RegExp, fix: RegExp) => ({
  message: expect.stringMatching(message),
  fix: expect.stringMatching(fix),
});
const onLinux = test.runIf(process.platform === 'linux');
/** Windows lets no one move or delete a folder that holds an open database. */
const whereOpenFilesMove = test.skipIf(process.platform === 'win32');

onLinux('a full disk and a read-only one are named, an edit is refused whole, and work goes on after', async () => {
  const desk = await boatDesk();
  await desk.call('close', {});
  const script = [process.execPath, join(import.meta.dirname, 'testing/small-disk.ts'), desk.folder, scratchFolder()];
  const told = JSON.parse(execFileSync('unshare', ['--map-root-user', '--mount', ...script], { encoding: 'utf8' }));
  expect(told).toMatchObject({
    openedFull: { problem: saying(/project\.db/, /free space|Free some/) },
    editedFull: { problem: saying(/project\.db.*disk is full/, /Free some/) },
    shownFull: ['heard', 'auto'],
    generatedFull: { value: { problems: [saying(/out.*disk is full/, /Free some/)] } },
    editedAfter: { ok: true },
    generatedAfter: { value: { problems: [], generate: { modules: { length: 2 } } } },
    stored: { integrity: 'ok', decisions: { length: 2 } },
    openedReadOnly: { problem: saying(/project\.db/, /writable/) },
  });
});

whereOpenFilesMove('a project that moves while it is open says so, and opens whole in its new place', async () => {
  const desk = await boatDesk();
  const seen = desk.seen('boat/4.wav');
  await desk.call('accept', desk.seen('boat/3.wav'));
  await desk.call('openLive', { folder: desk.folder });
  const shown = vi.fn();
  desk.studio.on('event', (event) => event.type === 'change' && shown(event.change.facts.problems));

  const moved = join(scratchFolder(), 'moved');
  renameSync(desk.folder, moved);
  const problem = { code: 'project-moved', ...saying(/was moved/, /Open it again/) };
  await expect(desk.call('accept', seen)).rejects.toMatchObject({ problem });
  await vi.waitFor(() => expect(shown).toHaveBeenCalledWith([problem]), 20_000);

  await desk.call('open', { folder: moved });
  expect(existsSync(desk.folder)).toBe(false);
  expect((await desk.call('run', {})).transcribe).toMatchObject({ transcribed: 0, upToDate: 2 });
  expect(desk.studio.project.takes.map((take) => take.review)).toEqual(['heard', 'auto']);
  await desk.call('close', {});
});

whereOpenFilesMove('no edit is acknowledged into a database that was replaced under it', async () => {
  const desk = await boatDesk();
  const [store, copy] = [join(desk.folder, '.wordclock'), scratchFolder()];
  cpSync(store, copy, { recursive: true });
  rmSync(store, { recursive: true });
  cpSync(copy, store, { recursive: true });
  await expect(desk.call('accept', desk.seen('boat/3.wav'))).rejects.toMatchObject({
    problem: { code: 'project-moved' },
  });
});

test('a file that vanishes is named, and its decisions return with it', async () => {
  const desk = await boatDesk();
  const seen = desk.seen('boat/3.wav');
  await desk.call('accept', seen);
  const [path, away] = [join(desk.folder, 'boat/3.wav'), join(scratchFolder(), '3.wav')];
  renameSync(path, away);
  const problem = saying(/3\.wav.*no longer there/, /in place/);
  expect(await listenTo(desk.studio, seen.takeId)).toMatchObject({ problem });
  await expect(desk.call('typeWords', { ...seen, firstWord: 0, wordCount: 0, text: 'Now' })).rejects.toMatchObject({
    problem,
  });

  await desk.call('scan', {});
  expect((await desk.call('brief', {})).missing).toEqual([{ id: '3', text: 'Reel it in.' }]);
  renameSync(away, path);
  await desk.call('scan', {});
  expect(desk.take('boat/3.wav').review).toBe('heard');
});

test('a second transcription of one project is refused, and the other phases go on', async () => {
  const desk = await boatDesk();
  onTestFinished(tryExclusiveLock(join(desk.folder, '.wordclock/transcribe.lock'), 0));
  expect(await desk.call('run', {})).toMatchObject({
    problems: [saying(/already being transcribed/, /Wait/)],
    generate: { modules: { length: 2 } },
  });
});

test('a database is not migrated unless it has been backed up', async () => {
  const desk = await boatDesk();
  await desk.call('accept', desk.seen('boat/3.wav'));
  const folder = scratchFolder();
  const path = join(folder, '.wordclock/project.db');
  mkdirSync(`${path}.v2.backup`, { recursive: true });
  copyAsVersion(desk.studio.project.database.name, path, 2);
  const old = inspect(path);
  await expect(desk.call('open', { folder })).rejects.toThrow(/backup/);
  expect(inspect(path)).toEqual(old);

  rmSync(`${path}.v2.backup`, { recursive: true });
  await desk.call('open', { folder });
  await desk.call('close', {});
  expect(inspect(`${path}.v2.backup`)).toEqual(old);
  expect(inspect(path).version).toBeGreaterThan(2);
});
