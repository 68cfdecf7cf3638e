/** Fits and scores the stress meter on takes whose stress is moved on purpose, as a lexicon entry would move it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { dot, softmax } from '../../core/hearing/linear.ts';
import { splitWords } from '../../core/text/terms.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { hasStressToHear, timeWords } from '../../core/voice/check.ts';
import { englishPhonemes } from '../../core/voice/english.ts';
import { stressedVowel } from '../../core/voice/ipa.ts';
import { percent } from '../../core/voice/judge.ts';
import { castingSchema } from '../../core/voice/settings.ts';
import { isMisplaced, vowelFeatures } from '../../core/voice/stress.ts';
import { startEngine } from '../../native-models/engine.ts';
import { startVoiceMeter } from '../../native-models/voice/meter.ts';
import { startSynthesiser } from '../../native-models/voice/synthesiser.ts';
import { atRate } from '../../studio/audio/mono.ts';
import { FOR_MODELS } from '../../studio/audio/resample.ts';
import { cached, JOB } from './cache.ts';
import { PARAGRAPHS, VOICES } from './paragraphs.ts';

/** `given` is the vowel that the voice was told to stress, and `usual` the dictionary's. */
type Example = { vowels: number[][]; given: number; usual: number };

const FITTED_FILE = new URL('../../core/voice/fitted/stress.json', import.meta.url);
/** A false alarm costs a take more than two wrong words do, so the margin allows few. */
const FALSE_ALARMS = 0.02;

/** Each paragraph is read in every voice twice, and each word that has a choice of stress gets another in one of the two. */
async function observe(folder: string): Promise<Example[][]> {
  const [engine, meter] = [await startEngine({ model: 'base', language: 'en' }, JOB), await startVoiceMeter(JOB)];
  const examples = PARAGRAPHS.map((): Example[] => []);
  for (const voice of VOICES) {
    const synthesiser = await startSynthesiser(castingSchema.parse({ speaker: '', voice }), null, '.', JOB);
    const readings = PARAGRAPHS.flatMap((text, index) => [0, 1].map((turn) => ({ text, index, turn })));
    await pLimit(engine.concurrency).map(readings, async ({ text, index, turn }) => {
      const meant = splitWords(text);
      const usual = englishPhonemes(
        meant.map((word) => ({ text: word })),
        'gb',
      );
      let count = index + turn;
      const words = meant.map((word, at) => {
        const ipa = usual[at] ?? '';
        return {
          text: word,
          stress: hasStressToHear(ipa) && count++ % 2 ? (stressedVowel(ipa) === 1 ? 2 : 1) : undefined,
        };
      });
      const { ipa, prosody, times } = await cached(join(folder, 'stress', `${voice}-${index}-${turn}`), async () => {
        const take = await synthesiser.render(words, 1);
        const samples = atRate(take, MODEL_SAMPLE_RATE_HZ, FOR_MODELS);
        const [transcript, { prosody }] = await Promise.all([engine.transcribe(samples), meter.measure(samples)]);
        return { ipa: take.ipa, prosody, times: timeWords({ samples, meant, transcript }) };
      });
      for (const [at, span] of times.entries()) {
        // The meter is given the word as it should have been said, as it would be in use.
        const word = usual[at] ?? '';
        const vowels = hasStressToHear(word) ? vowelFeatures(word, span, prosody) : null;
        if (vowels) examples[index]?.push({ vowels, given: stressedVowel(ipa[at] ?? ''), usual: stressedVowel(word) });
      }
    });
    await synthesiser.close();
  }
  await Promise.all([engine.close(), meter.close()]);
  return examples;
}

/** Softmax regression by gradient descent. */
function fitTo(examples: readonly Example[]): { weights: number[]; margin: number } {
  let weights = (examples[0]?.vowels[0] ?? []).map(() => 0);
  const prominences = ({ vowels }: Example): number[] => vowels.map((features) => dot(weights, features));
  for (let round = 0; round < 1000; round++) {
    const slopes = examples.flatMap((example) =>
      softmax(prominences(example)).map((chance, at) => ({
        pull: Number(at + 1 === example.given) - chance,
        features: example.vowels[at] ?? [],
      })),
    );
    weights = weights.map(
      (weight, at) =>
        weight + slopes.reduce((total, { pull, features }) => total + pull * (features[at] ?? 0), 0) / examples.length,
    );
  }
  const leads = examples
    .filter(({ given, usual }) => given === usual)
    .map((example) => Math.max(...prominences(example)) - (prominences(example)[example.given - 1] ?? 0))
    .sort((a, b) => b - a);
  const rounded = (value: number): number => Number(value.toFixed(3));
  return { weights: weights.map(rounded), margin: rounded(leads[Math.floor(FALSE_ALARMS * leads.length)] ?? 0) };
}

export async function benchStress(folder: string, refit: boolean): Promise<void> {
  const examples = await observe(folder);
  const [tuning, unseen] = [examples.slice(0, examples.length / 2).flat(), examples.slice(examples.length / 2).flat()];
  const fitted = refit ? fitTo(tuning) : undefined;
  if (fitted) writeFileSync(FITTED_FILE, `${JSON.stringify(fitted)}\n`);
  for (const [isMoved, some] of Map.groupBy(unseen, ({ given, usual }) => given !== usual)) {
    const flagged = some.filter(({ vowels, usual }) => isMisplaced(vowels, usual, fitted)).length;
    console.log(
      `Stress ${isMoved ? 'moved' : 'in place'}: ${flagged} of ${some.length} words flagged (${percent(flagged / some.length)})`,
    );
  }
}
