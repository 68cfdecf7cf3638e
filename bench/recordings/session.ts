import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MODEL_SAMPLE_RATE_HZ, type Span } from '../../core/transcript.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { type Answer, joinSamples, readAnswers, silence, writeTake } from '../corpus/answers.ts';
import { between, seeded, shuffled } from '../corpus/random.ts';

/** One take as it lies in the session. `sounding` is where a cut would do harm. */
export type Read = Span & { answer: Answer; sounding: Span[] };

const READ_TWICE_SHARE = 0.2;
const GAP_SECONDS = [0.5, 3] as const;
/** About -55 dBFS: a quiet room at home. */
const ROOM_TONE = 0.003;
const ROOM_TONE_LOOP_SECONDS = 7;
/** Without people's word marks, any 10 ms within 25 dB of the take's loudest counts as part of a word. */
const SOUNDING_SHARE = 10 ** (-25 / 10);

const SAMPLES_PER_MS = MODEL_SAMPLE_RATE_HZ / 1000;

function soundingIn(answer: Answer, samples: Float32Array): Span[] {
  if (answer.words) return answer.words.map(({ start, end }) => ({ startMs: start * 1000, endMs: end * 1000 }));
  const step = 10 * SAMPLES_PER_MS;
  const powers = Array.from({ length: Math.floor(samples.length / step) }, (_, at) =>
    samples.subarray(at * step, (at + 1) * step).reduce((sum, sample) => sum + sample * sample, 0),
  );
  const least = Math.max(...powers) * SOUNDING_SHARE;
  return powers.flatMap((power, at) => (power > least ? { startMs: at * 10, endMs: at * 10 + 10 } : []));
}

/** Joins a corpus's takes into `session.wav` in a new project, going round again until it lasts `leastMs`. */
export async function buildSession(corpus: string, folder: string, leastMs: number): Promise<Read[]> {
  const random = seeded('session');
  const takes = [];
  for (const answer of readAnswers(corpus)) {
    const { samples } = await readForModels({ path: join(corpus, 'project', answer.file), name: answer.file });
    takes.push({ answer, samples, sounding: soundingIn(answer, samples) });
  }
  const parts: Float32Array[] = [];
  const reads: Read[] = [];
  let length = 0;
  do {
    for (const { answer, samples, sounding } of shuffled(takes, random).flatMap((take) =>
      random() < READ_TWICE_SHARE ? [take, take] : [take],
    )) {
      const gap = silence(between(random, ...GAP_SECONDS));
      const startMs = (length + gap.length) / SAMPLES_PER_MS;
      length += gap.length + samples.length;
      parts.push(gap, samples);
      const placed = sounding.map((span) => ({ startMs: span.startMs + startMs, endMs: span.endMs + startMs }));
      reads.push({ startMs, endMs: length / SAMPLES_PER_MS, answer, sounding: placed });
    }
  } while (length / SAMPLES_PER_MS < leastMs);

  const session = joinSamples([...parts, silence(1)]);
  let rumble = 0;
  const room = silence(ROOM_TONE_LOOP_SECONDS).map(() => {
    rumble = 0.7 * rumble + 0.7 * between(random, -ROOM_TONE, ROOM_TONE);
    return rumble;
  });
  for (let at = 0; at < session.length; at++) session[at] = (session[at] ?? 0) + (room[at % room.length] ?? 0);
  mkdirSync(join(folder, 'project'), { recursive: true });
  copyFileSync(join(corpus, 'project', 'script.csv'), join(folder, 'project', 'script.csv'));
  await writeTake(folder, 'session.wav', session);
  return reads;
}
