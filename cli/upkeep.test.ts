import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, serveLoopback } from '../native-models/testing/job.ts';
import { faultEntry, logPaths, MOST_LOG_BYTES, writeLog } from '../studio/log.ts';
import { deskWith } from '../studio/testing/desk.ts';
import { wordclock } from './testing/wordclock.ts';

function useNewHome() {
  vi.stubEnv('WORDCLOCK_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function diagnosticsOf(project: string, env = {}) {
  const to = scratchFolder();
  await wordclock(['diagnostics', project, '--to', to], env);
  const zip = unzipSync(readFileSync(join(to, readdirSync(to)[0])));
  return Object.fromEntries(Object.entries(zip).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test('the log keeps its newest entries, in two files of bounded size', () => {
  useNewHome();
  const entries = 250;
  for (let ms = 1; ms <= entries; ms++) writeLog({ command: 'x'.repeat(10_000), ms, problems: {} });
  const kept = logPaths().flatMap((path) => readFileSync(path, 'utf8').trim().split('\n'));
  expect(kept.map((line) => JSON.parse(line).ms)).toEqual(kept.map((_, at) => entries - kept.length + at + 1));
  expect(kept.length).toSatisfy((count) => count > 100 && count < 200);
  for (const path of logPaths()) expect(statSync(path).size).toBeLessThan(MOST_LOG_BYTES + 11_000);
});

test('diagnostics tell what went wrong, without the key, the dialogue or any name', async () => {
  useNewHome();
  // Every secret holds this word: the line, the section, the files, the note, the model's folder and the key.
  const desk = await deskWith('# Zanzibar\n1. Zanzibar is the traitor.', {
    'zanzibar/zanzibar.wav': 'Zanzibar~ is a tailor.',
  });
  await desk.call('pickUpTake', { ...desk.seen('zanzibar/zanzibar.wav'), note: 'Say Zanzibar' });
  desk.write('zanzibar/zanzibar dies.wma', 'x');
  desk.write(
    'wordclock.json',
    JSON.stringify({ model: 'zanzibar-model', folders: { zanzibar: { scope: 'Zanzibar' } } }),
  );
  const { url } = await serveLoopback((request, response) => response.writeHead(401).end(request.headers['x-api-key']));
  const env = { ROBLOX_API_KEY: 'zanzibar-key', WORDCLOCK_ROBLOX_URL: url };
  expect((await wordclock(['run', desk.folder], env)).err).toMatch(/zanzibar dies/);
  expect((await wordclock(['upload', desk.folder, '--group', '7', '--yes'], env)).status).toBe(1);
  writeLog(faultEntry(new TypeError('Zanzibar\n    at zanzibar/is.ts:1')));

  const files = await diagnosticsOf(desk.folder, env);
  expect(JSON.parse(files['report.json'])).toMatchObject({
    system: { node: process.versions.node },
    project: { database: { integrity: true, rows: { line: 1, edit: 1 } }, reviews: { pickup: 1 } },
  });
  expect(files['wordclock.log']).toMatch(
    /"run".*"audio-unsupported":1.*"uploadPlan".*"TypeError".*upkeep\.test\.ts:\d+/s,
  );
  expect(JSON.stringify(files)).not.toMatch(/zanzibar|traitor|tailor|Šimon/i);
});

test('a project that does not open still gives diagnostics', async () => {
  useNewHome();
  expect((await diagnosticsOf(join(scratchFolder(), 'gone')))['wordclock.log']).toContain('project-missing');
});
