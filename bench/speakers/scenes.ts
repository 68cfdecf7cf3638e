import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { writeWav } from '../../studio/audio/write-wav.ts';
import { joinSamples, silence } from '../corpus/answers.ts';
import { decodeClip, loadClips, type SetName } from '../corpus/debian.ts';
import { between, seeded, shuffled } from '../corpus/random.ts';

/** A row of `turns.jsonl`, with times in seconds. */
export const TrueTurn = z.object({
  file: z.string(),
  speaker: z.string(),
  start: z.number(),
  end: z.number(),
  text: z.string(),
});
export type TrueTurn = z.infer<typeof TrueTurn>;

export type SceneRecipe = { set: SetName; speakers: string[]; scenes: number; seed: number };

/** The usual cutscene is 45 to 100 s; shorter ones are harder, so they are included. */
const SCENE_SECONDS = [30, 70] as const;
const PAUSE_SECONDS = [0.1, 0.6] as const;

/** Joins clips of the named speakers, in random order, into scenes with their `turns.jsonl`. */
export async function joinScenes(folder: string, { set, speakers, scenes, seed }: SceneRecipe): Promise<void> {
  const random = seeded(seed);
  const all = shuffled(loadClips(set), random);
  const casts = speakers.map((speaker) => all.filter((clip) => clip.speaker === speaker));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'turns.jsonl'), '');
  for (let scene = 1; scene <= scenes; scene++) {
    const file = `scene${scene}.wav`;
    const parts = [silence(0.5)];
    const lengthSeconds = between(random, ...SCENE_SECONDS);
    for (let start = 0.5; start < lengthSeconds; ) {
      const clip = casts[Math.floor(random() * casts.length)]?.pop();
      if (!clip) throw new Error(`${set} has too few clips of ${speakers.join(', ')}.`);
      const [audio, pause] = [decodeClip(clip), silence(between(random, ...PAUSE_SECONDS))];
      const end = start + audio.length / MODEL_SAMPLE_RATE_HZ;
      const turn: TrueTurn = { file, speaker: clip.speaker, start, end, text: clip.text };
      appendFileSync(join(folder, 'turns.jsonl'), `${JSON.stringify(turn)}\n`);
      parts.push(audio, pause);
      start = end + pause.length / MODEL_SAMPLE_RATE_HZ;
    }
    const samples = joinSamples(parts);
    const shape = { sampleRateHz: MODEL_SAMPLE_RATE_HZ, channels: 1, frames: samples.length };
    writeFileSync(join(folder, file), await writeWav(shape, [[samples]], 16));
  }
}
