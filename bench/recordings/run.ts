import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { wordingOf } from '../../core/matching/wording.ts';
import { overlaps, type Span } from '../../core/transcript.ts';
import type { Status, StatusTake } from '../../studio/status.ts';
import { measureProcess } from '../engine/process.ts';
import { percent } from '../matching/percent.ts';
import { buildSession, type Read } from './session.ts';
import { measureOpening } from './window.ts';

const USAGE = 'npm run bench -- recordings CORPUS FOLDER [--model small] [--minutes N] [--misses] [--window]';

const CLI = join(import.meta.dirname, '../../cli/main.ts');

const spanOf = ({ start, end }: Pick<StatusTake, 'start' | 'end'>): Span => ({
  startMs: start * 1000,
  endMs: end * 1000,
});
const isHeardIn = (read: Read, span: Span): boolean =>
  overlaps(read, span) && read.sounding.some((sound) => overlaps(sound, span));

/** Joins a corpus into one long recording, runs it, and compares the takes that come out with the reads that went in. */
export async function run(args: string[]): Promise<void> {
  const options = {
    model: { type: 'string', default: 'small' },
    minutes: { type: 'string' },
    misses: { type: 'boolean' },
    window: { type: 'boolean' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [corpus, folder] = positionals;
  if (!corpus || !folder) throw new Error(USAGE);
  const reads = await buildSession(corpus, folder, Number(values.minutes ?? 0) * 60_000);
  const project = join(folder, 'project');
  const cost = await measureProcess(process.execPath, [CLI, 'run', project, '--model', values.model]);
  const { takes, lines, aside }: Status = JSON.parse(
    (await measureProcess(process.execPath, [CLI, 'status', project, '--json'])).output,
  );

  const wordings = new Map(lines.map((line) => [line.id, wordingOf(line.text).plain]));
  const isRight = (take: StatusTake, read: Read): boolean =>
    wordings.get(take.line ?? '') === wordings.get(read.answer.line);
  const readsIn = (take: StatusTake): Read[] => reads.filter((read) => isHeardIn(read, spanOf(take)));
  const outcomes = reads.map((read) => {
    const found = takes.filter((take) => isHeardIn(read, spanOf(take)));
    const [take] = found;
    return {
      read,
      found,
      isGood: take !== undefined && found.length === 1 && readsIn(take).length === 1 && isRight(take, read),
    };
  });
  const wrong = takes.filter(
    (take) =>
      take.match === 'auto' && (readsIn(take).length !== 1 || !readsIn(take).every((read) => isRight(take, read))),
  );
  const cuts = [...takes, ...aside].flatMap(({ start, end }) => [start * 1000, end * 1000]);
  const harmful = cuts.filter((atMs) => reads.some((read) => isHeardIn(read, { startMs: atMs, endMs: atMs })));

  if (values.misses) {
    const describe = (take: StatusTake): string =>
      `  ${take.start}-${take.end} ${take.match} ${take.review} ${take.line}: ${take.text}`;
    for (const { read, found } of outcomes.filter(({ isGood }) => !isGood)) {
      console.log(
        [`${read.startMs / 1000} ${read.answer.line}: ${read.answer.spoken}`, ...found.map(describe)].join('\n'),
      );
    }
    console.log('Wrong:', wrong.map(describe), 'Cuts inside a word:', harmful);
  }
  const good = outcomes.filter(({ isGood }) => isGood);
  console.table({
    Recording: `${Math.round((reads.at(-1)?.endMs ?? 0) / 60_000)} min, ${reads.length} reads`,
    'One take on the right line': percent(good.length, reads.length),
    'Of all reads, matched automatically': percent(
      good.filter(({ found }) => found[0]?.match === 'auto').length,
      reads.length,
    ),
    'Wrongly accepted': String(wrong.length),
    'Cuts inside a word': `${harmful.length} of ${cuts.length}`,
    Time: `${Math.round(cost.seconds)} s, ${Math.round(cost.cpuSeconds)} CPU s`,
    'Peak memory': `${Math.round(cost.peakBytes / 1e6)} MB`,
  });
  if (values.window) console.table(await measureOpening(resolve(project)));
}
