import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { latencyOf } from '../../core/booth/metrics.ts';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import { mean } from '../../core/hearing/linear.ts';
import { splitWords } from '../../core/text/terms.ts';
import { readForModels } from '../../studio/audio/read.ts';
import type { Status } from '../../studio/status.ts';
import { writeTake } from '../corpus/answers.ts';
import { convert, program } from '../engine/peer.ts';
import { measureProcess } from '../engine/process.ts';
import { mark, spokenWords } from '../engine/score.ts';
import { buildSession, type Read } from '../recordings/session.ts';
import { CLI, listen, type Shown } from './listen.ts';
import { followMemory } from './memory.ts';

const USAGE = 'npm run bench -- booth CORPUS [--minutes 10] [--model base] [--alone] [--memory] [-- OPTIONS OF LIVE]';
/** A draft covers a chunk's speech if it ends this near, as in the segmenter. */
const COVERING_SECONDS = 0.061;

const PeerChunks = z.array(z.object({ text: z.string(), seconds: z.number() }));

function latencyRow(seconds: number[]): object {
  const { count, p50Ms, p90Ms } = latencyOf(seconds.map((value) => Math.round(1000 * value)));
  return { count, 'p50 ms': p50Ms, 'p90 ms': p90Ms, 'most ms': Math.round(1000 * Math.max(...seconds)) };
}

function errorRate(texts: string[], reads: readonly Read[]): number {
  const { errors, terms } = mark(
    splitWords(texts.join(' ')),
    reads.flatMap(({ answer }) => spokenWords(answer)),
  );
  return Math.round((1000 * errors) / terms) / 10;
}

async function normalTexts(project: string, model: string): Promise<string[]> {
  await measureProcess(process.execPath, [CLI, 'run', project, '--model', model]);
  const { takes, aside }: Status = JSON.parse(
    (await measureProcess(process.execPath, [CLI, 'status', project, '--json'])).output,
  );
  return [...takes, ...aside].sort((a, b) => a.start - b.start).map(({ text }) => text);
}

async function peerOn(
  file: string,
  finals: Shown[],
  model: string,
  language: string,
): Promise<z.infer<typeof PeerChunks>> {
  const chunks = finals.map(({ chunkStart, chunkEnd }) => [chunkStart, chunkEnd]);
  const request = { model: convert(model, 'int8'), threads: availableParallelism(), file, language, chunks };
  const { output } = await measureProcess(
    program('python'),
    [join(import.meta.dirname, 'peer.py')],
    JSON.stringify(request),
  );
  return PeerChunks.parse(JSON.parse(output));
}

/** A corpus's takes, 0.5-3 s apart over room tone, are captioned at real speed. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      minutes: { type: 'string', default: '10' },
      model: { type: 'string', default: 'base' },
      alone: { type: 'boolean' },
      memory: { type: 'boolean' },
    },
  });
  const [corpus, ...liveOptions] = positionals;
  const [minutes, { model }] = [Number(values.minutes), values];
  if (!corpus || !(minutes > 0)) throw new Error(USAGE);
  const folder = mkdtempSync(join(tmpdir(), 'wordclock-booth-'));
  const [project, file] = [join(folder, 'project'), join(folder, 'project/session.wav')];
  try {
    const all = await buildSession(corpus, folder, values.memory ? 0 : minutes * 60_000);
    const whole = (await readForModels({ path: file, name: file })).samples;
    if (values.memory) {
      rmSync(file);
      writeFileSync(join(project, 'wordclock.json'), JSON.stringify({ booth: { model } }));
      return console.table(await followMemory(project, whole, minutes));
    }
    const reads = all.filter(({ startMs }) => startMs < minutes * 60_000);
    const samples = whole.subarray(0, (all[reads.length]?.startMs ?? Number.POSITIVE_INFINITY) * SAMPLES_PER_MS);
    await writeTake(folder, 'session.wav', samples);

    const { shown, log } = await listen(samples, ['--model', model, ...liveOptions]);
    const lines = shown.filter(({ final }) => final);
    const finals = [...new Map(lines.map((line) => [line.chunk, line])).values()];
    const firstCovering = ({ chunk, speechEnd, shownAt }: Shown): number =>
      shown.find((one) => one.chunk === chunk && one.speechEnd >= speechEnd - COVERING_SECONDS)?.shownAt ?? shownAt;
    console.log(`${Math.round(samples.length / SAMPLES_PER_MS / 1000)} s, ${reads.length} reads`);
    console.log(log.filter((line) => !/^\d{4}-/.test(line)).join('\n'));
    console.table({
      'final caption': latencyRow(finals.map(({ shownAt, speechEnd }) => shownAt - speechEnd)),
      'first covering text': latencyRow(finals.map((final) => firstCovering(final) - final.speechEnd)),
    });

    const costOf = (seconds: number[]): object => ({ 'model ms a chunk': Math.round(1000 * mean(seconds)) });
    const rows: Record<string, object> = {
      captions: {
        ...costOf(finals.map(({ modelSeconds }) => modelSeconds)),
        'WER %': errorRate(
          lines.map(({ text }) => text),
          reads,
        ),
      },
    };
    if (!values.alone) {
      const peer = await peerOn(file, finals, model, reads[0]?.answer.language ?? 'en');
      rows['faster-whisper'] = {
        ...costOf(peer.map(({ seconds }) => seconds)),
        'WER %': errorRate(
          peer.map(({ text }) => text),
          reads,
        ),
      };
      rows['normal transcription'] = { 'WER %': errorRate(await normalTexts(project, model), reads) };
    }
    console.table(rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
