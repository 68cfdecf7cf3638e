import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../core/settings.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { readSettings, writeSettings } from './settings-file.ts';

test('only what a person changed is written, at any depth', () => {
  const folder = scratchFolder();
  const changed = { minScore: 70, folders: { tuesday: { scope: null } }, voice: { pass: { maxWer: 0.2 } } };
  writeSettings(folder, settingsSchema.parse(changed));
  expect(JSON.parse(readFileSync(join(folder, 'wordclock.json'), 'utf8'))).toEqual(changed);
  expect(readSettings(folder)).toEqual(settingsSchema.parse(changed));
});
