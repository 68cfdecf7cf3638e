/** Makes a benchmark folder from word-timed speech such as TIMIT: audio files beside a `words.jsonl`. */
import { basename, join } from 'node:path';
import { z } from 'zod';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { type Answer, joinSamples, readJsonLines, silence, TimedWord, writeAnswers, writeTake } from './answers.ts';
import type { Part } from './build.ts';
import { between, type Random, seeded } from './random.ts';

const Row = z.object({ file: z.string(), text: z.string(), words: z.array(TimedWord) });
type Timed = { samples: Float32Array; words: z.infer<typeof TimedWord>[] };

const NOISE_UNDER_SPEECH_DB = 20;

/** A file's name up to its `_` is its speaker. Every other speaker is for tuning, so the parts share no voice. */
export async function buildTimed(
  source: string,
  folder: string,
  part: Part,
  disturbed: boolean,
  seed: number,
): Promise<number> {
  const rows = readJsonLines(join(source, 'words.jsonl'), Row);
  const speakerOf = (file: string): string => basename(file).replace(/_.*/, '');
  const speakers = [...new Set(rows.map(({ file }) => speakerOf(file)))].sort();
  // In pairs, because the sample's speakers alternate between women and men.
  const isTuning = (file: string): boolean => speakers.indexOf(speakerOf(file)) % 4 < 2;
  const random = seeded(seed);
  const answers: Answer[] = [];
  for (const row of rows.filter(({ file }) => part === 'all' || isTuning(file) === (part === 'tune'))) {
    const clean = {
      words: row.words,
      samples: (await readForModels({ path: join(source, row.file), name: row.file })).samples,
    };
    const { samples, words } = disturbed ? disturb(clean, random) : clean;
    const file = `${speakerOf(row.file)}/take${answers.length + 1000}.wav`;
    await writeTake(folder, file, samples);
    answers.push({ file, line: `L${answers.length + 1}`, spoken: row.text, scripted: row.text, language: 'en', words });
  }
  writeAnswers(folder, answers);
  return answers.length;
}

/** Adds 0.5-4 s of leading silence, two pauses of 0.3-1.5 s between words, and room-like noise over it all. */
function disturb(clean: Timed, random: Random): Timed {
  const aWordStart = (timed: Timed): number =>
    timed.words[Math.floor(between(random, 1, timed.words.length))]?.start ?? 0;
  let timed = pauseAt(clean, 0, between(random, 0.5, 4));
  for (let count = 0; count < 2; count++) timed = pauseAt(timed, aWordStart(timed), between(random, 0.3, 1.5));

  let [state, low] = [Math.floor(random() * 2 ** 31), 0];
  const noise = timed.samples.map(() => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    low = 0.9 * low + state / 2 ** 31;
    return low + state / 2 ** 31;
  });
  const rms = (samples: Float32Array): number =>
    Math.sqrt(samples.reduce((sum, value) => sum + value * value, 0) / samples.length);
  const gain = (rms(clean.samples) / rms(noise)) * 10 ** (-NOISE_UNDER_SPEECH_DB / 20);
  return { words: timed.words, samples: timed.samples.map((value, at) => value + gain * (noise[at] ?? 0)) };
}

function pauseAt({ samples, words }: Timed, atSeconds: number, seconds: number): Timed {
  const at = Math.round(atSeconds * MODEL_SAMPLE_RATE_HZ);
  return {
    samples: joinSamples([samples.subarray(0, at), silence(seconds), samples.subarray(at)]),
    words: words.map((word) =>
      word.start >= atSeconds ? { ...word, start: word.start + seconds, end: word.end + seconds } : word,
    ),
  };
}
