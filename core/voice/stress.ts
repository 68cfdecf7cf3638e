/** Hears which vowel of a word is stressed: finds the vowels in the word's sound, and compares how they stand out. */
import { dot, mean, sum } from '../hearing/linear.ts';
import { STEP_MS } from '../technical/measurements.ts';
import type { Span } from '../transcript.ts';
import FITTED from './fitted/stress.json' with { type: 'json' };
import { isVowel, phonesOf } from './ipa.ts';

/** For every 10 ms: the level in dB of the band where vowels are loud, and the pitch in semitones or zero. */
export type Prosody = { levelsDb: Float32Array; pitches: Float32Array };

const VOICELESS = /^[ptkfθsʃxhçɕʂ]/;
const SONORANT = /^[mnŋɲlɫɭɹrɾjw]/;
/** A longer word is two that the aligner ran together, and the search is quadratic in it. */
const MOST_STEPS = 200;
const SILENT_UNDER_DB = 30;

/** What each kind of sound is like: its length against the others, dB under the word's peak, and chance of voicing. */
function kindOf(phone: string): { length: number; underDb: number; spreadDb: number; voiced: number } {
  if (isVowel(phone)) return { length: 1.3, underDb: 3, spreadDb: 6, voiced: 0.9 };
  if (SONORANT.test(phone)) return { length: 0.8, underDb: 10, spreadDb: 7, voiced: 0.85 };
  if (VOICELESS.test(phone)) return { length: 1.1, underDb: 26, spreadDb: 10, voiced: 0.15 };
  return { length: 0.8, underDb: 20, spreadDb: 9, voiced: 0.5 };
}

/** The step at which each phone starts, and then the end: the cheapest cut by sound and by length. */
function placePhones(phones: readonly string[], underDb: Float32Array, pitches: Float32Array): number[] {
  const kinds = phones.map(kindOf);
  const steps = underDb.length;
  const stepsPerLength = steps / sum(kinds.map(({ length }) => length));
  let costs = new Float64Array(steps + 1).fill(Number.POSITIVE_INFINITY, 1);
  const starts = kinds.map((kind) => {
    const running = [0];
    for (const [step, under] of underDb.entries()) {
      const misfit = Math.min(3, Math.abs(under - kind.underDb) / kind.spreadDb) ** 2 / 2 + Math.log(kind.spreadDb);
      running.push((running[step] ?? 0) + misfit - Math.log(pitches[step] ? kind.voiced : 1 - kind.voiced));
    }
    const next = new Float64Array(steps + 1).fill(Number.POSITIVE_INFINITY);
    const best = new Int32Array(steps + 1);
    for (let end = 1; end <= steps; end++) {
      for (let start = 0; start < end; start++) {
        const stretch = Math.log((end - start) / (kind.length * stepsPerLength));
        const cost = (costs[start] ?? 0) + (running[end] ?? 0) - (running[start] ?? 0) + 4 * stretch * stretch;
        if (cost < (next[end] ?? 0)) [next[end], best[end]] = [cost, start];
      }
    }
    costs = next;
    return best;
  });
  const cuts = [steps];
  for (const best of starts.toReversed()) cuts.unshift(best[cuts[0] ?? 0] ?? 0);
  return cuts;
}

/** For each vowel, what may make it stand out. The word's own stress marks play no part. Null if it is too short. */
export function vowelFeatures(ipa: string, span: Span, prosody: Prosody): number[][] | null {
  const phones = phonesOf(ipa.replace(/[ˈˌ]/g, ''));
  const [first, last] = [Math.round(span.startMs / STEP_MS), Math.round(span.endMs / STEP_MS)];
  const whole = prosody.levelsDb.subarray(first, last);
  if (whole.length > MOST_STEPS) return null;
  const peakDb = Math.max(...whole);
  // A stop's closure or a pause at either end would otherwise be shared out among the sounds.
  const isSound = (level: number): boolean => level > peakDb - SILENT_UNDER_DB;
  const [from, to] = [first + whole.findIndex(isSound), first + whole.findLastIndex(isSound) + 1];
  if (to - from < 2 * phones.length) return null;
  const pitches = prosody.pitches.subarray(from, to);
  const underDb = prosody.levelsDb.subarray(from, to).map((level) => peakDb - level);
  const endsPhrase = prosody.levelsDb.subarray(last + 4, last + 14).every((level) => level < peakDb - 20);
  const cuts = placePhones(phones, underDb, pitches);
  const usualPitch = mean([...pitches.filter(Boolean)]);
  const vowels = phones.flatMap((phone, at) => (isVowel(phone) ? at : []));
  return vowels.map((at) => {
    const [start = 0, end = 0] = cuts.slice(at);
    const voiced = [...pitches.subarray(start, end).filter(Boolean)];
    const rise = voiced.length > 0 ? Math.max(-4, Math.min(4, mean(voiced) - usualPitch)) : 0;
    const isLast = Number(at === vowels.at(-1));
    return [
      Math.log(end - start),
      Math.log(start - (cuts[at - 1] ?? start) + 4),
      Math.min(20, ...underDb.subarray(start, end)) / 10,
      rise / 4,
      voiced.length / (end - start),
      // A word's last vowel is longer and softer whether or not it is stressed.
      isLast,
      isLast * Number(endsPhrase),
      // Some vowels are long or loud by nature.
      Number((phones[at] ?? '').length > 1),
      Number(/^[iɪuʊ]/.test(phones[at] ?? '')),
      Number(SONORANT.test(phones[at + 1] ?? '')),
    ];
  });
}

/** Whether another vowel stands out clearly more than the one meant, which counts from 1. A near tie is no fault. */
export function isMisplaced(vowels: readonly number[][], meant: number, fitted: typeof FITTED = FITTED): boolean {
  const prominences = vowels.map((features) => dot(fitted.weights, features));
  return Math.max(...prominences) - (prominences[meant - 1] ?? 0) > fitted.margin;
}

/** 16 kHz speech between about 500 and 2,000 Hz, where nasals and hiss are weak and vowels strong. */
export function vowelBand(samples: Float32Array): Float32Array {
  let [low, lower, floor] = [0, 0, 0];
  return samples.map((sample) => {
    low += 0.6 * (sample - low);
    lower += 0.6 * (low - lower);
    floor += 0.2 * (lower - floor);
    return lower - floor;
  });
}
