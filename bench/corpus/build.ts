import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { type Answer, joinSamples, silence, takePath, writeAnswers, writeTake } from './answers.ts';
import { type Clip, convertClip, decodeClip, loadClips, SETS, type SetName } from './debian.ts';
import { between, type Random, seeded, shuffled } from './random.ts';

/** Every third clip of a set is for tuning. Published figures come from the rest. */
export type Part = 'tune' | 'report' | 'all';

export type Recipe = {
  part: Part;
  takes: number;
  scopeSize: number;
  /** The share of script lines that are rewritten, so that the actor seems to have departed from them. */
  improvise: number;
  /** Join clips into takes of this many seconds. */
  join: [shortest: number, longest: number] | null;
  seed: number;
};

export async function buildCorpus(set: SetName, folder: string, recipe: Recipe): Promise<number> {
  const random = seeded(recipe.seed);
  const all = loadClips(set);
  const clips = shuffled(
    all.filter((_, index) => recipe.part === 'all' || (index % 3 === 0) === (recipe.part === 'tune')),
    random,
  );
  const vocabulary = all.flatMap((clip) => clip.text.split(/\s+/));
  const answers: Answer[] = [];
  for (let index = 0; index < (recipe.join ? recipe.takes : Math.min(recipe.takes, clips.length)); index++) {
    // The name says nothing of the line.
    const name = `rec${Math.floor(between(random, 1e8, 1e9))}.wav`;
    const file = `${recipe.join ? 'monologues' : `scope${Math.floor(index / recipe.scopeSize) + 1}`}/${name}`;
    let spoken = clips[index]?.text ?? '';
    if (recipe.join) {
      const [shortest, longest] = recipe.join;
      const take = joinClips(clips, shortest + ((longest - shortest) * index) / Math.max(1, recipe.takes - 1), random);
      await writeTake(folder, file, take.samples);
      spoken = take.text;
    } else convertClip(clips[index] as Clip, ['-y', takePath(folder, file)]);
    const scripted = random() < recipe.improvise ? rewrite(spoken, vocabulary, random) : spoken;
    answers.push({ file, line: `L${index + 1}`, spoken, scripted, language: SETS[set].language });
  }
  writeAnswers(folder, answers);
  return answers.length;
}

/** Takes clips from the front of the list, and puts them back at its end. */
function joinClips(clips: Clip[], seconds: number, random: Random): { samples: Float32Array; text: string } {
  const [parts, texts]: [Float32Array[], string[]] = [[], []];
  for (let length = 0; length < seconds * MODEL_SAMPLE_RATE_HZ; ) {
    const clip = clips.shift() as Clip;
    const [audio, pause] = [decodeClip(clip), silence(between(random, 0.2, 1))];
    clips.push(clip);
    parts.push(audio, pause);
    texts.push(clip.text);
    length += audio.length + pause.length;
  }
  return { samples: joinSamples(parts), text: texts.join(' ') };
}

/** A script line from which the actor could have arrived at `spoken`: by a swap, an addition, a reordering or an ad-lib. */
export function rewrite(spoken: string, vocabulary: readonly string[], random: Random): string {
  const words = spoken.split(/\s+/);
  if (words.length < 5) return spoken;
  const at = Math.floor(between(random, 1, words.length - 1));
  const versions = [
    words.with(at, vocabulary[Math.floor(random() * vocabulary.length)] ?? ''),
    words.toSpliced(at, 1),
    [...words.slice(at), ...words.slice(0, at)],
    words.slice(0, Math.max(3, Math.floor(words.length / 2))),
  ];
  return versions[Math.floor(random() * versions.length)]?.join(' ') ?? spoken;
}
