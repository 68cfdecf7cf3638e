/** A benchmark folder: `project/`, which Wordclock is given, and `truth.jsonl`, which it never sees. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import { z } from 'zod';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { writeWav } from '../../studio/audio/write-wav.ts';

export const TimedWord = z.object({ word: z.string(), start: z.number(), end: z.number() });
const Answer = z.object({
  file: z.string(),
  line: z.string(),
  spoken: z.string(),
  scripted: z.string(),
  language: z.string().optional(),
  /** In seconds. Only where people have marked them. */
  words: z.array(TimedWord).optional(),
});
export type Answer = z.infer<typeof Answer>;

export const readJsonLines = <Row>(path: string, schema: z.ZodType<Row>): Row[] =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((row) => schema.parse(JSON.parse(row)));

export const readAnswers = (folder: string): Answer[] => readJsonLines(join(folder, 'truth.jsonl'), Answer);

export function writeAnswers(folder: string, answers: readonly Answer[]): void {
  const rows = answers.map(({ line, file, scripted }) => ({
    id: line,
    scope: dirname(file),
    text: scripted || '(wordless)',
  }));
  writeFileSync(join(folder, 'project', 'script.csv'), Papa.unparse(rows));
  writeFileSync(join(folder, 'truth.jsonl'), answers.map((answer) => `${JSON.stringify(answer)}\n`).join(''));
}

/** Where a take goes, with its folder made. */
export function takePath(folder: string, file: string): string {
  const path = join(folder, 'project', file);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

export async function writeTake(folder: string, file: string, samples: Float32Array): Promise<void> {
  const shape = { sampleRateHz: MODEL_SAMPLE_RATE_HZ, channels: 1, frames: samples.length };
  writeFileSync(takePath(folder, file), await writeWav(shape, [[samples]], 16));
}

export function joinSamples(parts: readonly Float32Array[]): Float32Array {
  return new Float32Array(
    new Uint8Array(Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))))
      .buffer,
  );
}

export const silence = (seconds: number): Float32Array => new Float32Array(Math.round(seconds * MODEL_SAMPLE_RATE_HZ));
