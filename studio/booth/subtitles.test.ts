import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { smallTranslator } from '../../native-models/translator/testing/small-model.ts';
import { deskWith } from '../testing/desk.ts';

test('a translation is marked until approved, is never overwritten, and goes when its subtitle changes', async () => {
  const desk = await deskWith('1. Hello.\n2. Thank you.', { '1.wav': 'Hello.', '2.wav': 'Thank you.' });
  const translate = async () =>
    desk.call('translateSubtitles', { targets: ['FR', 'en'], translator: await smallTranslator() });
  async function table() {
    await desk.call('run', { phases: ['generate'] });
    const text = readFileSync(join(desk.folder, 'out/localization.csv'), 'utf8');
    return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
  }
  const typed = { original: 'Hello.', text: '=Salut, {toi} "!"', approved: true };
  await desk.call('saveTranslations', { language: 'fr', rows: [typed] });
  expect(await translate()).toEqual({ translated: 1, problems: [] });
  await desk.restart();
  expect(await table()).toMatchObject([
    { Source: 'Hello.', Example: '', fr: `'=Salut, {{toi}} "!"` },
    { Source: 'Thank you.', Example: '[machine translation: fr]', fr: expect.stringMatching(/\p{L}/u) },
  ]);
  expect((await translate()).translated).toBe(0);

  await desk.call('typeWords', { ...desk.seen('1.wav'), firstWord: 0, wordCount: 1, text: 'Goodbye.' });
  expect((await table())[0]).toMatchObject({ Source: 'Goodbye.', fr: '' });
  expect(await desk.call('discardTranslations', { language: 'fr' })).toBe(1);
  expect(Object.keys((await table())[0])).toEqual(['Key', 'Source', 'Context', 'Example']);
  await desk.call('undo', {});
  expect((await table())[0].fr).toContain('Salut');
  await expect(desk.call('translations', { language: 'French' })).rejects.toThrow('named by its code');
});
