import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { inspect } from '../../db/testing/older.ts';
import { loadUploads } from '../../db/uploads.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { Studio } from '../studio.ts';

/**
 * Each archive is a project as a release left it, with that release's `status --json`. It holds typed words, approvals,
 * a pickup, named voices, a trimmed region, a generated take, a translation and uploads. Add to them; never change one.
 */
const GOLDEN = join(import.meta.dirname, 'golden');

/** Scores and flags are worked out afresh, so a later release may improve them. */
const storedIn = ({ takes, aside }) => ({
  takes: takes.map(({ name, start, end, words, line, generated, review }) => {
    return { name, start, end, words, line, generated, decided: ['heard', 'pickup'].includes(review) && review };
  }),
  aside,
});

test.each(readdirSync(GOLDEN))('the project %s opens whole', async (archive) => {
  const scratch = scratchFolder();
  await extract({ file: join(GOLDEN, archive), cwd: scratch });
  const folder = join(scratch, 'project');
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const studio = new Studio();
  onTestFinished(() => studio.switchTo(null));

  expect(await studio.call('open', { folder })).toMatchObject({ ok: true });
  expect(await studio.call('run', {})).toMatchObject({ value: { problems: [], transcribe: { transcribed: 0 } } });
  const saved = storedIn(JSON.parse(read('../status.json')));
  expect(storedIn((await studio.call('status', {})).value)).toEqual(saved);
  expect(await studio.call('voice', {})).toMatchObject({ value: { rendered: 0, upToDate: 1 } });

  expect(read('out/src/Barks/BarkShop34.luau')).toContain('fifty-five');
  expect(read('out/src/Barks/BarkGenerated36.luau')).toContain('luck');
  expect(read('out/src/Cutscenes/CutsceneArrival.luau')).toContain('Captain: ');
  expect(read('out/localization.csv')).toContain('Cebo fresco');
  expect(read('out/review.md')).toContain('Says can, not can’t.');
  expect(loadUploads(studio.project.database, 'rehearsal').filter(({ assetId }) => assetId)).toHaveLength(5);

  const undone = await studio.call('undo', {});
  expect(undone.value.label).toBe('Accept');
  expect(inspect(join(folder, '.wordclock/project.db'))).toMatchObject({ integrity: 'ok', danglingKeys: [] });
});
