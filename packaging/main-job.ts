import { copyFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { MODEL } from '../e2e/fixtures.ts';
import { smallTranslator } from '../native-models/translator/testing/small-model.ts';
import { CHECKOUT, run } from './run.ts';

/** Has an installed command line start every kind of worker, in `folder`, which is outside the checkout. */
export async function expectMainJob(program: string, folder: string): Promise<void> {
  const wordclock = (...args: string[]) => run(folder, program, ...args);
  expect(await wordclock('demo', '--model', MODEL)).toMatch(/21 takes with base.*SubtitleSession/s);
  expect(await readFile(join(folder, 'demo/out/src/Barks/BarkShop33.luau'), 'utf8')).toContain('"Fresh"');
  expect(await readdir(join(folder, 'demo/out/src'))).toContain('SubtitleController.luau');

  // AAC is decoded in a thread, and spreadsheets are written by a library that nothing above loads.
  await copyFile(join(CHECKOUT, 'studio/audio/golden/click.m4a'), join(folder, 'demo/click.m4a'));
  expect(await wordclock('transcribe', 'demo', '--model', MODEL)).toContain('1 take with base');
  expect(await wordclock('paperwork', 'demo')).toContain('As recorded.xlsx');
  expect(await wordclock('upload', 'demo', '--group', '7', '--dry-run')).toMatch(/Dry run: \d\d files/);

  // The demo has one line with no take.
  expect(await wordclock('voice', 'demo', '--model', MODEL, '--export', 'ogg')).toMatch(
    /Voiced [1-9].*Exported [1-9]/s,
  );

  const translate = ['--translate', 'fr', '--translator', await smallTranslator()];
  const events = await wordclock('live', 'demo/shop/33.wav', '--model', MODEL, '--fast', '--json', ...translate);
  expect(events).toMatch(/"caption","text":"Fresh.*"type":"translation".*"skipped":false/s);
}
