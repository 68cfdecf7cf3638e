import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { benchPrints } from './prints.ts';
import { benchFaults, benchPicks, voiceParagraphs } from './quality.ts';
import { benchSpeed } from './speed.ts';
import { benchStress } from './stress.ts';

const USAGE = `Usage: npm run bench -- voice picks|faults|speed|stress|prints [AUDIO FOLDER] [options]
  --folder   where takes and results are kept between runs
  --model    the recogniser that picks (default: small)
  --judge    the one that judges the picks (default: turbo)
  --each     takes for each kind of fault (default: 20)
  --fit      fit the stress meter or the voice print again, and write core/voice/fitted/`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      folder: { type: 'string', default: join(tmpdir(), 'wordclock-bench-voice') },
      model: { type: 'string', default: 'small' },
      judge: { type: 'string', default: 'turbo' },
      each: { type: 'string', default: '20' },
      fit: { type: 'boolean', default: false },
    },
  });
  const { folder, model, judge, each, fit } = values;
  const [part = '', audioFolder] = positionals;
  if (part === 'stress') return benchStress(folder, fit);
  if (part === 'prints' && audioFolder) return benchPrints(folder, audioFolder, fit);
  if (!['picks', 'faults', 'speed'].includes(part)) throw new Error(USAGE);
  const voiced = await voiceParagraphs(folder, model);
  if (part === 'picks') await benchPicks(voiced, folder, judge);
  else if (part === 'faults') await benchFaults(voiced, folder, model, Number(each));
  else await benchSpeed(voiced, model);
  voiced.project.close();
}
