import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { mean } from '../../core/hearing/linear.ts';
import type { Job } from '../../core/progress.ts';
import { DEFAULT_SETTINGS } from '../../core/settings.ts';
import { startEngine } from '../../native-models/engine.ts';
import { readAnswers } from '../corpus/answers.ts';
import { cached } from './cache.ts';
import { FITS, saveFit } from './fit.ts';
import { type Observation, observe } from './observe.ts';
import { runPeer } from './peer.ts';
import type { Cost } from './process.ts';
import { type HeardWord, summarise } from './score.ts';
import { fitThinning } from './thin.ts';
import { runWordclock } from './wordclock.ts';

const USAGE = `npm run bench -- engine FOLDER… [--models base,small] [--systems wordclock,reference,fastest]
  [--device cpu|cuda] [--detect] [--cache DIR] [--fit boundaries,confidence,wording] [--thin]
  FOLDER is made by \`npm run bench -- corpus\`. --detect tells Wordclock no language.
  --cache keeps the peer's results, times included, for the next run. --fit writes core/hearing/fitted/ instead,
  and --thin resources/aligner/.`;

const Systems = z.array(z.enum(['wordclock', 'reference', 'fastest']));
const Fits = z.array(z.enum(Object.keys(FITS) as (keyof typeof FITS)[]));
const job: Job = { signal: new AbortController().signal, progress: () => undefined, announce: console.error };

/** Wordclock and faster-whisper in turn, on the same takes, weights and cores. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      models: { type: 'string', default: 'base,small' },
      systems: { type: 'string', default: 'wordclock,reference,fastest' },
      device: { type: 'string', default: 'cpu' },
      detect: { type: 'boolean' },
      cache: { type: 'string' },
      fit: { type: 'string' },
      thin: { type: 'boolean' },
    },
  });
  if (positionals.length === 0) throw new Error(USAGE);
  const models = values.models.split(',');
  const systems = Systems.parse(values.systems.split(','));
  const device = z.enum(['cpu', 'cuda']).parse(values.device);
  process.env.WORDCLOCK_DEVICE = device;
  if (values.thin) return fitThinning(positionals, job);
  if (values.fit) {
    const names = Fits.parse(values.fit.split(','));
    const seen: Observation[] = [];
    for (const model of models) seen.push(...(await observe(positionals, model, values.cache, job)));
    for (const name of names) saveFit(name, seen);
    return;
  }

  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, device ${device}`);
  for (const model of models) {
    // Downloading and building graphs happen once on a machine, as the peer's conversion does. Neither is timed.
    if (systems.includes('wordclock')) await (await startEngine({ model, language: null }, job)).close();
    for (const folder of positionals) {
      const answers = readAnswers(folder);
      const language = answers[0]?.language ?? 'en';
      const rowOf = (
        { seconds, cpuSeconds, peakBytes }: Cost,
        heard: HeardWord[][],
      ): Record<string, number | string> => ({
        seconds: Math.round(seconds * 10) / 10,
        'CPU seconds': Math.round(cpuSeconds),
        'peak MB': Math.round(peakBytes / 1e6),
        ...summarise(answers, heard),
      });
      const rows: Record<string, object> = {};
      for (const system of systems) {
        if (system === 'wordclock') {
          const { takes, ...cost } = await runWordclock(
            join(folder, 'project'),
            model,
            values.detect ? null : language,
            device,
          );
          const takesOf = Map.groupBy(takes, (take) => take.file);
          const heard = answers.map(({ file }) => takesOf.get(file)?.flatMap((take) => take.words) ?? []);
          rows[system] = {
            ...rowOf(cost, heard),
            ...(values.detect && { 'other language': takes.filter((take) => take.language !== language).length }),
          };
          if (answers.every(({ spoken }) => spoken === ''))
            Object.assign(rows[system], { 'text and no doubt %': unflaggedPercent(takes) });
        } else {
          const request = {
            model,
            settings: system,
            language,
            device,
            files: answers.map(({ file }) => resolve(folder, 'project', file)),
          };
          const { heard, ...cost } = await cached(values.cache, [JSON.stringify(request)], () => runPeer(request));
          rows[system] = rowOf(
            cost,
            heard.map((segments) =>
              segments.flatMap(({ words }) => words.filter(({ text }) => /[\p{L}\p{N}]/u.test(text))),
            ),
          );
        }
      }
      console.log(`${folder}, ${answers.length} takes, ${model}`);
      console.table(rows);
    }
  }
}

/** The script's "(wordless)" would flag any text, so only what the sound alone gives counts: a low confidence. */
function unflaggedPercent(takes: readonly { words: HeardWord[] }[]): number {
  const isUnflagged = ({ words }: { words: HeardWord[] }): boolean =>
    words.length > 0 && words.every((word) => word.confidence >= DEFAULT_SETTINGS.minConfidence);
  return Math.round(1000 * mean(takes.map((take) => Number(isUnflagged(take))))) / 10;
}
