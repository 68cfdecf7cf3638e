import { spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { describeModel } from './catalogue.ts';
import { fetchHubModel, hubFolder, isDownloaded } from './hub.ts';
import { recordingJob, scratchFolder, serveLoopback } from './testing/job.ts';

const model = { name: 'a model', repo: 'maker/model', files: ['config.json', 'model.safetensors'] };
const config = Buffer.from('{}');
const weights = randomBytes(300_000);
const listing = [
  // What `git hash-object` gives for "{}".
  { path: 'config.json', size: 2, oid: '9e26dfeeb6e641a33dae4961196235bdb965b21b' },
  {
    path: 'model.safetensors',
    size: weights.length,
    oid: '',
    lfs: { oid: createHash('sha256').update(weights).digest('hex') },
  },
];
const PART = 100_000;

afterEach(() => vi.unstubAllEnvs());

/** `faults` are spent one for each request for the weights. */
async function startHub(...faults: ('drop' | 'stall' | 'corrupt' | 'ignore range' | 'busy')[]) {
  const offsets: number[] = [];
  const server = await serveLoopback((request, response) => {
    if (request.url === '/api/models/maker/model/tree/main') return void response.end(JSON.stringify(listing));
    if (request.url === '/maker/model/resolve/main/config.json') return void response.end(config);
    if (request.url === '/maker/model/resolve/main/model.safetensors')
      return void response.writeHead(302, { location: '/blob' }).end();
    if (request.url !== '/blob') return void response.writeHead(404).end();
    const fault = faults.shift();
    const from = fault === 'ignore range' ? 0 : Number(/\d+/.exec(request.headers.range ?? '0')?.[0]);
    offsets.push(from);
    if (fault === 'busy') return void response.writeHead(503).end();
    response.writeHead(from > 0 ? 206 : 200);
    if (fault === 'stall') response.write(weights.subarray(from, from + PART));
    else if (fault === 'drop') response.end(weights.subarray(from, from + PART));
    else response.end(fault === 'corrupt' ? Buffer.alloc(weights.length) : weights.subarray(from));
  });
  vi.stubEnv('HF_ENDPOINT', server.url);
  vi.stubEnv('WORDCLOCK_HOME', scratchFolder());
  return { ...server, offsets };
}

function expectWhole() {
  expect(readFileSync(join(hubFolder(model), 'model.safetensors')).equals(weights)).toBe(true);
  expect(readdirSync(hubFolder(model))).toEqual(model.files);
}

function fetchInAnotherProcess() {
  const program = `
    import { fetchHubModel } from '${new URL('./hub.ts', import.meta.url)}';
    await fetchHubModel(${JSON.stringify(model)}, { signal: new AbortController().signal, progress() {} });`;
  return spawn(process.execPath, ['--input-type=module', '-e', program]);
}

async function untilPartArrives() {
  const sizes = () => readdirSync(hubFolder(model)).map((name) => statSync(join(hubFolder(model), name)).size);
  await expect.poll(sizes, { timeout: 30_000 }).toContain(PART);
}

test('a model is fetched with progress, and then works offline', async () => {
  const hub = await startHub();
  const { job, steps } = recordingJob();
  await fetchHubModel(model, job);
  expect(steps.at(-1)).toEqual({ phase: 'Downloading a model', done: 300_002, total: 300_002, unit: 'bytes' });
  hub.stop();
  expect(await fetchHubModel(model, job)).toBe(hubFolder(model));
  expectWhole();
});

test('a connection that drops carries on where it stopped', async () => {
  const hub = await startHub('drop', 'busy', 'drop');
  await fetchHubModel(model, recordingJob().job);
  expect(hub.offsets).toEqual([0, PART, PART, 2 * PART]);
  expectWhole();
});

test('a server that cannot resume still gives a whole file', async () => {
  await startHub('drop', 'ignore range');
  await fetchHubModel(model, recordingJob().job);
  expectWhole();
});

test('when the process that is downloading is killed, the one that waits for it takes over', async () => {
  const hub = await startHub('stall');
  const first = fetchInAnotherProcess();
  await untilPartArrives();
  const { job, steps } = recordingJob();
  const second = fetchHubModel(model, job);
  await expect.poll(() => steps.at(-1)?.done).toBe(PART);
  expect(hub.offsets).toEqual([0]);
  first.kill('SIGKILL');
  await second;
  expect(hub.offsets).toEqual([0, PART]);
  expectWhole();
});

test('several processes can fetch one model at once', async () => {
  await startHub();
  const statuses = await Promise.all([1, 2, 3].map(async () => (await once(fetchInAnotherProcess(), 'close'))[0]));
  expect(statuses).toEqual([0, 0, 0]);
  expectWhole();
});

test('a cancelled download is resumed by the next', async () => {
  const hub = await startHub('stall');
  const cancel = new AbortController();
  const first = fetchHubModel(model, recordingJob(cancel.signal).job);
  await untilPartArrives();
  cancel.abort(new Error('cancelled by the user'));
  await expect(first).rejects.toThrow('cancelled by the user');
  await fetchHubModel(model, recordingJob().job);
  expect(hub.offsets).toEqual([0, PART]);
  expectWhole();
});

test('a file that fails its checksum is never used', async () => {
  await startHub('corrupt');
  await expect(fetchHubModel(model, recordingJob().job)).rejects.toMatchObject({
    problem: { code: 'download-corrupt' },
  });
  expect(isDownloaded(model)).toBe(false);
  await fetchHubModel(model, recordingJob().job);
  expectWhole();
});

test('a failed download names the address and the cause', async () => {
  const hub = await startHub('busy', 'busy', 'busy');
  await expect(fetchHubModel(model, recordingJob().job)).rejects.toThrow(/model\.safetensors: the server answered 503/);
  hub.stop();
  await expect(fetchHubModel(model, recordingJob().job)).rejects.toMatchObject({
    problem: { code: 'download-failed', message: expect.stringContaining(`${hub.url}/maker/model`) },
  });
});

test('a model says what it would download, and a wrong name lists the right ones', () => {
  const home = scratchFolder();
  vi.stubEnv('WORDCLOCK_HOME', home);
  expect(describeModel('Small')).toEqual({ name: 'small', downloadBytes: 1_348_000_000, installed: false });
  expect(() => describeModel('huge')).toThrow('There is no model called "huge"');
  expect(() => describeModel(home)).toThrow(/has no config\.json/);
});
