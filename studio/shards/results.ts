import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { z } from 'zod';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Heard } from '../../db/transcripts.ts';

/** Raise it when the rows, or the packing of acoustics, change. */
const FORMAT = 1;
/** The start of every row, by which the stump of one is told from a file of another kind. */
const OPENING = '{"wordclockShard":';

const whole = z.int().nonnegative();
const level = z.number().nullable();
const span = z.object({ startMs: whole, endMs: whole }).refine(({ startMs, endMs }) => startMs <= endMs);

const rowSchema = z.object({
  wordclockShard: z.literal(FORMAT),
  source: z.object({
    hash: z.string().regex(/^[0-9a-f]{64}(@\d+-\d+)?$/),
    durationMs: whole,
    sampleRateHz: whole,
    channels: whole,
    measurements: z
      .object({
        loudnessDb: level,
        floorDb: level,
        startDb: level,
        endDb: level,
        channelsDb: z.array(level),
        plateaus: span.safeExtend({ count: whole }),
      })
      .optional(),
  }),
  transcript: z.object({
    words: z.array(
      span.safeExtend({ text: z.string(), confidence: z.number().min(0).max(1).nullable(), attached: z.boolean() }),
    ),
    doubts: z.array(span.safeExtend({ reason: z.enum(['word-without-sound', 'sound-without-words', 'loop']) })),
    language: z.string().regex(/^[a-z]{2,3}$/),
    device: z.enum(['cpu', 'cuda']),
    acoustics: z
      .base64()
      .transform((text) => Buffer.from(text, 'base64'))
      .nullable(),
  }),
  origin: z.object({ model: z.string(), settings: z.string(), heardAt: z.iso.datetime() }),
});

/** A row begins with its line break, so that one which a kill cut short does not swallow the next. */
export function appendResult(path: string, { source, transcript, origin }: Heard): void {
  const acoustics = transcript.acoustics && Buffer.from(transcript.acoustics).toString('base64');
  const row = { wordclockShard: FORMAT, source, transcript: { ...transcript, acoustics }, origin };
  appendFileSync(path, `\n${JSON.stringify(row)}`);
}

const unreadable = (path: string, line: number): Problem => ({
  code: 'shard-unreadable',
  message: `Line ${line} of ${path} is not a result of "wordclock transcribe --shard" in this version of Wordclock.`,
  fix: 'Name the .jsonl files that the shards wrote, and use one version on every machine.',
});

/** Null stands for a row that was cut short, whose take is simply still to be transcribed. */
export async function* readResults(path: string): AsyncGenerator<Heard | null> {
  await using file = await open(path);
  let line = 0;
  for await (const raw of file.readLines()) {
    line++;
    const text = raw.trim();
    if (text === '') continue;
    try {
      yield rowSchema.parse(JSON.parse(text));
    } catch (cause) {
      const isStump = cause instanceof SyntaxError && OPENING.startsWith(text.slice(0, OPENING.length));
      if (!isStump) throw new StudioError(unreadable(path, line), { cause });
      yield null;
    }
  }
}
