import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Supervisor } from './supervisor.ts';
import { scratchFolder } from './testing/job.ts';

const entry = new URL('./testing/unruly-worker.ts', import.meta.url);
const failsWith = (code: string, message = /./) => ({ problem: { code, message: expect.stringMatching(message) } });

function start(setup = '', signal?: AbortSignal) {
  const notices: string[] = [];
  const announce = (notice: string) => notices.push(notice);
  const supervisor = new Supervisor<string, string, unknown>({ role: 'test', entry, setup, announce, signal });
  onTestFinished(() => supervisor.close());
  return { supervisor, notices };
}

test("a worker's error skips that item and nothing else", async () => {
  const { supervisor, notices } = start();
  await expect(supervisor.ask('throw')).rejects.toMatchObject(failsWith('worker-error', /bad item/));
  expect(await supervisor.ask('next')).toBe('next');
  expect(notices).toEqual([]);
});

test('a worker that dies is restarted, and nothing under way is lost', async () => {
  const { supervisor, notices } = start(join(scratchFolder(), 'died'));
  const requests = ['a', 'die once', 'b'];
  expect(await Promise.all(requests.map((request) => supervisor.ask(request)))).toEqual(requests);
  expect(notices).toEqual(['The test worker stopped (exit code 3). Restarting it.']);
});

test('only the item that keeps killing the worker fails', async () => {
  const { supervisor } = start();
  expect(await Promise.allSettled(['a', 'die', 'b'].map((request) => supervisor.ask(request)))).toMatchObject([
    { value: 'a' },
    { reason: failsWith('worker-crashed') },
    { value: 'b' },
  ]);
});

test('a worker that hangs is replaced', async () => {
  const { supervisor } = start();
  await expect(supervisor.ask('hang', 100)).rejects.toMatchObject(failsWith('worker-crashed', /no answer/));
  expect(await supervisor.ask('next')).toBe('next');
});

test('after three restarts the run is stopped', async () => {
  const { supervisor, notices } = start();
  for (const _ of [1, 2]) await expect(supervisor.ask('die')).rejects.toThrow();
  await expect(supervisor.ask('next')).rejects.toMatchObject(failsWith('worker-failed', /restarted 3 times/));
  expect(notices).toHaveLength(3);
});

test('a model that cannot be loaded says why', async () => {
  await expect(start('refuse').supervisor.ready()).rejects.toMatchObject(failsWith('worker-failed', /no such model/));
});

test('cancelling ends the work at once', async () => {
  const cancel = new AbortController();
  const { supervisor, notices } = start('', cancel.signal);
  await supervisor.ready();
  const hanging = supervisor.ask('hang');
  cancel.abort(new Error('cancelled by the user'));
  await expect(hanging).rejects.toThrow('cancelled by the user');
  expect(notices).toEqual([]);
});

test('workers are not given the API key', async () => {
  vi.stubEnv('ROBLOX_API_KEY', 'not a real key');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await start().supervisor.ask('key')).toBeNull();
});

test.runIf(process.platform === 'linux')('a busy worker dies with a parent that is killed', async () => {
  const program = `
    import { Supervisor } from '${new URL('./supervisor.ts', import.meta.url)}';
    const supervisor = new Supervisor({ role: 'test', entry: new URL('${entry}'), setup: '', announce() {} });
    supervisor.ask('hang');
    console.log(String(await supervisor.ask('pid')));`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', program]);
  const pid = Number(String(await once(parent.stdout, 'data')));
  // Where nothing reaps orphans, a dead one stays listed as a zombie.
  const isAlive = () => {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };
  expect(isAlive()).toBe(true);
  parent.kill('SIGKILL');
  await expect.poll(isAlive, { timeout: 20_000 }).toBe(false);
});
