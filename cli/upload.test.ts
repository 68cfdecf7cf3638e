import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { barks } from '../studio/roblox/testing/project.ts';
import { KEY } from '../studio/roblox/testing/send.ts';
import { afterDoingIt, reworded, scripted, stage } from '../studio/roblox/testing/stage.ts';

function start(url: string, args: string[]) {
  const env = { WORDCLOCK_ROBLOX_URL: url, ROBLOX_API_KEY: KEY };
  const child = spawn(process.execPath, [join(import.meta.dirname, 'main.ts'), ...args], { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

async function ended(child: ReturnType<typeof start>) {
  const [out, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { status, output: out + errors };
}

const wordclock = (url: string, ...args: string[]) => ended(start(url, args));

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('a rehearsal started with one command takes an upload, and its ids stay out of everything real', async () => {
  const { project } = await stage(barks(2));
  const [line] = await once(start('', ['rehearse', '--port', '0']).stdout, 'data');
  const url = String(line).trim().replace('WORDCLOCK_ROBLOX_URL=', '');
  const upload = (...flags: string[]) => wordclock(url, 'upload', project.folder, '--group', '42', ...flags);

  expect(await upload('--dry-run')).toEqual({
    status: 0,
    output: expect.stringMatching(/Group 42.*New: 2.*Dry run: 2 files/s),
  });
  expect(await upload()).toEqual({ status: 1, output: expect.stringMatching(/2000 of 2000.*Add --yes/s) });
  expect(readdirSync(project.folder).sort()).toEqual(['.wordclock', 'boat']);
  expect(await upload('--yes')).toEqual({ status: 0, output: expect.stringContaining('Sent 2 files') });
  await wordclock(url, 'generate', project.folder);

  const withIds = filesIn(join(project.folder, 'out')).filter((file) =>
    /rbxassetid:\/\/9000/.test(readFileSync(file, 'utf8')),
  );
  expect(withIds.filter((file) => /BarkBoat0\d.luau$/.test(file))).toHaveLength(2);
  expect(withIds.filter((file) => !file.includes(join('out', 'rehearsal')))).toEqual([]);
  expect(['wordclock.lock.json', 'wordclock.json'].filter((name) => existsSync(join(project.folder, name)))).toEqual(
    [],
  );
});

test('with the database deleted, nothing is uploaded and the modules are left alone', async () => {
  const { project, server, assets } = await stage(barks(2));
  const upload = () => wordclock(server.url, 'upload', project.folder, '--group', '42', '--yes');
  await upload();
  project.close();
  rmSync(join(project.folder, '.wordclock'), { recursive: true });
  const before = filesIn(join(project.folder, 'out'));
  expect([(await upload()).status, assets.length, filesIn(join(project.folder, 'out'))]).toEqual([0, 2, before]);
});

test('five files, killed after the third operation id, are five creations after resuming', async () => {
  const kill = (_call, proceed) => {
    first.kill('SIGKILL');
    return once(first, 'exit').then(proceed);
  };
  // The limit holds the fourth file back, so that the kill finds no request on its way.
  const options = { limits: { create: 3 }, windowMs: 3000, interfere: scripted('operation', ['pass', 'pass', kill]) };
  const { project, server, assets, statuses } = await stage(barks(5), options);
  const args = ['upload', project.folder, '--group', '42', '--yes'];
  const first = start(server.url, args);
  await ended(first);
  expect([assets.length, (await statuses()).slice(2)]).toEqual([3, ['processing', 'new', 'new']]);
  expect((await wordclock(server.url, ...args)).status).toBe(0);
  expect([assets.length, await statuses()]).toEqual([5, Array(5).fill('approved')]);
});

test('a short quota asks for a pick, an unknown upload is adopted, and a grant needs confirming', async () => {
  const { project, server, assets } = await stage(barks(3), {
    quota: 2,
    interfere: scripted('create', [afterDoingIt('drop')]),
  });
  const run = (command: string, ...args: string[]) =>
    wordclock(server.url, command, project.folder, '--group', '42', ...args);
  expect(await run('upload', '--yes')).toEqual({
    status: 1,
    output: expect.stringMatching(/quota-short.*Pick at most 2/s),
  });
  expect(await run('upload', '--yes', '--only', 'boat/3.wav')).toEqual({
    status: 1,
    output: expect.stringContaining('boat/3.wav: unknown'),
  });
  expect((await run('adopt', `boat/3.wav=${assets[0].id}`)).status).toBe(0);
  expect([(await run('grant', '--experience', '77')).status, assets[0].grants.size]).toEqual([1, 0]);
  expect([(await run('grant', '--experience', '77', '--yes')).status, assets[0].grants.size]).toEqual([0, 1]);
  expect(assets).toHaveLength(1);
});

test('the key is in no file and no message, even when the server quotes it back', async () => {
  const escaped = KEY.replace('+', '\\u002B').replace('/', '\\/');
  const quoting = (status: number) => ({
    status,
    body: `{"message":"Cannot use ${escaped} or ${encodeURIComponent(KEY)}"}`,
  });
  const failure = { status: 200, body: { done: true, error: { code: 3, message: `Failed for ${KEY}` } } };
  const steps = {
    create: scripted('create', [quoting(400), quoting(500), 'pass', 'pass', 'pass', quoting(403)]),
    operation: scripted('operation', [failure]),
    asset: scripted(
      'asset',
      [quoting(500)],
      reworded((json) => json.replace('"displayName":"', `$&${KEY}`)),
    ),
    grant: scripted('grant', [quoting(403)]),
    introspect: reworded((json) => json.replace('Rehearsal', KEY)),
  };
  const keys = new Set<string>();
  const interfere = (call, proceed) => {
    keys.add(call.key);
    return steps[call.route]?.(call, proceed) ?? proceed();
  };
  const { project, server, assets } = await stage(barks(6), { interfere, reviewMs: 1e9 });
  const run = async (command: string, ...args: string[]) =>
    (await wordclock(server.url, command, project.folder, '--group', '42', ...args)).output;
  const messages = [await run('upload', '--yes'), await run('upload', '--yes')];
  messages.push(await run('adopt', `boat/2.wav=${assets[0].id}`), await run('grant', '--experience', '7', '--yes'));

  expect([...keys]).toEqual([KEY]);
  for (const message of messages) expect(message).toContain('[key]');
  const everything = [...messages, ...filesIn(project.folder).map((file) => readFileSync(file, 'latin1'))];
  expect(everything.filter((content) => content.includes('secret'))).toEqual([]);
});
