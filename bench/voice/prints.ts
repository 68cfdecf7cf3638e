/** Scores the voice print on a folder of recordings whose names, up to the `_`, are their speakers. */
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mean } from '../../core/hearing/linear.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { percent } from '../../core/voice/judge.ts';
import { meanPrint, similarityOf } from '../../core/voice/voice-print.ts';
import { startVoiceMeter } from '../../native-models/voice/meter.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { decodeClip, loadClips } from '../corpus/debian.ts';
import { seeded, shuffled } from '../corpus/random.ts';
import { cached, JOB } from './cache.ts';

const FITTED_FILE = new URL('../../core/voice/fitted/voice-print.json', import.meta.url);
const TUNING_SETS = ['asterisk-en', 'asterisk-ru', 'fillets-nl', 'shouts'] as const;
const TUNING_CLIPS = 6;
const LONGEST_SAMPLES = 5 * MODEL_SAMPLE_RATE_HZ;
const NO_PRINT = new Float32Array();

function fitTo(speakers: readonly Float32Array[][]): { centre: number[]; scales: number[] } {
  const means = speakers.map((prints) => meanPrint(prints) ?? NO_PRINT);
  const centre = [...(meanPrint(means) ?? NO_PRINT)];
  const scales = centre.map((_, at) => {
    const squares = speakers.flatMap((prints, speaker) =>
      prints.map((print) => ((print[at] ?? 0) - (means[speaker]?.[at] ?? 0)) ** 2),
    );
    return 1 / Math.sqrt(mean(squares) + 1e-4);
  });
  const rounded = (value: number): number => Number(value.toPrecision(3));
  return { centre: centre.map(rounded), scales: scales.map(rounded) };
}

type Recording = { name: string; read: () => Float32Array | Promise<Float32Array> };

/** Acted and studio voices from Debian's packages. None of them is scored. */
function tuningSpeakers(): Recording[][] {
  const clips = TUNING_SETS.flatMap((set) =>
    loadClips(set).map((clip) => ({ clip, speaker: `${set}-${clip.speaker}` })),
  );
  return [...Map.groupBy(clips, ({ speaker }) => speaker)]
    .filter(([, own]) => own.length >= TUNING_CLIPS)
    .map(([speaker, own]) =>
      shuffled(own, seeded(speaker))
        .slice(0, TUNING_CLIPS)
        .map(({ clip }, at) => ({
          name: `${speaker}-${at}`,
          read: () => decodeClip(clip).subarray(0, LONGEST_SAMPLES),
        })),
    );
}

export async function benchPrints(folder: string, audioFolder: string, refit: boolean): Promise<void> {
  const meter = await startVoiceMeter(JOB);
  const printsOf = (all: Iterable<Recording[]>): Promise<Float32Array[][]> =>
    Array.fromAsync(all, (own) =>
      Array.fromAsync(own, ({ name, read }) =>
        cached(
          join(folder, 'prints', basename(audioFolder), name),
          async () => (await meter.measure(await read())).print,
        ),
      ),
    );
  const recordings = readdirSync(audioFolder)
    .sort()
    .map((name) => ({
      name,
      read: async () => (await readForModels({ path: join(audioFolder, name), name })).samples,
    }));
  const speakers = await printsOf(Map.groupBy(recordings, ({ name }) => name.replace(/_.*/, '')).values());
  const fitted = refit ? fitTo(await printsOf(tuningSpeakers())) : undefined;
  await meter.close();
  if (fitted) writeFileSync(FITTED_FILE, `${JSON.stringify(fitted)}\n`);

  // Each speaker is known from half their recordings, and every other recording is held to each speaker.
  const known = speakers.map((prints) => meanPrint(prints.slice(0, prints.length >> 1)) ?? NO_PRINT);
  const trials = speakers.flatMap((prints, speaker) =>
    prints
      .slice(prints.length >> 1)
      .flatMap((print) =>
        known.map((actor, at) => ({ isSame: at === speaker, score: similarityOf(print, actor, fitted) })),
      ),
  );
  const [same = [], other = []] = [true, false].map((isSame) =>
    trials.filter((trial) => trial.isSame === isSame).map(({ score }) => score),
  );
  const errorAt = (limit: number): number =>
    Math.max(mean(same.map((score) => Number(score < limit))), mean(other.map((score) => Number(score >= limit))));
  console.log(`${speakers.length} speakers. Own voice ${mean(same).toFixed(2)}, another ${mean(other).toFixed(2)}.`);
  console.log(
    `Equal error rate ${percent(Math.min(...trials.map(({ score }) => errorAt(score))))} in ${trials.length} trials.`,
  );
}
