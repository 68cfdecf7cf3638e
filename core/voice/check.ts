import { retimeWords } from '../hearing/retime.ts';
import { diffWords } from '../review/diff.ts';
import { MODEL_SAMPLE_RATE_HZ, type Span, type Transcript, textOf, type Word } from '../transcript.ts';
import { loudnessOf, soundSpan, stepLevels } from './assemble.ts';
import { type Errors, errorsOf } from './errors.ts';
import { isVowel, phonesOf, stressedVowel } from './ipa.ts';
import { pitchSpread } from './pitch.ts';
import { withoutDisputed, withoutHomophones } from './second-opinion.ts';
import { isMisplaced, type Prosody, vowelFeatures } from './stress.ts';

/** All that was measured of one take. Null is not measured. The rules that judge it are applied later, in judge.ts. */
export type Check = Errors & {
  heard: string;
  /** Those of the wrong words that the aligner does not dispute. Only they fail a take. */
  surelyWrongWords: number;
  characters: number;
  speechMs: number;
  /** Sound in which no words were heard. */
  strayMs: number;
  endsAbruptly: boolean;
  /** The words whose stress could be heard, and the indexes of those that had it elsewhere. */
  stress: { words: number; misplaced: number[] } | null;
  mos: number | null;
  pitchSpread: number | null;
  /** When each of the words meant is said, and how sure the recogniser was of it: 0 if it heard another. */
  times: [startMs: number, endMs: number, confidence: number][];
};

export type Evidence = {
  /** Mono, at 16 kHz. */
  samples: Float32Array;
  meant: readonly string[];
  ipa: readonly string[];
  transcript: Transcript;
  prosody: Prosody;
  mos: number | null;
};

/** A finished word fades further than this under the take's loudness. */
const ABRUPT_WITHIN_DB = 14;

/** The words meant, each at the time of the same word heard. The rest are aligned in the room between. */
export function timeWords({ samples, meant, transcript }: Pick<Evidence, 'samples' | 'meant' | 'transcript'>): Word[] {
  let words = meant.map((text): Word => ({ text, startMs: 0, endMs: 0, confidence: 0, attached: false }));
  const untimed: [number, number][] = [];
  let at = 0;
  for (const { kind, firstWord, wordCount, scriptWords } of diffWords(transcript.words, meant.join(' '))) {
    const heard = transcript.words.slice(firstWord, firstWord + wordCount);
    const count = Math.min(scriptWords.length, words.length - at);
    if (kind === 'same' && heard.length === count) {
      for (const [index, word] of heard.entries()) words[at + index] = { ...word, text: meant[at + index] ?? '' };
    } else if (count > 0) {
      const confidence = kind === 'same' ? Math.min(...heard.map((word) => word.confidence ?? 1)) : 0;
      for (const word of words.slice(at, at + count)) word.confidence = Math.min(1, confidence);
      const last = untimed.at(-1);
      if (last?.[1] === at - 1) last[1] += count;
      else untimed.push([at, at + count - 1]);
    }
    at += count;
  }
  // Until its turn, an untimed word sits at the start of the next timed one, where it takes no room.
  for (const [firstWord, lastWord] of untimed) {
    const ms = words[lastWord + 1]?.startMs ?? Math.floor((1000 * samples.length) / MODEL_SAMPLE_RATE_HZ);
    for (const word of words.slice(firstWord, lastWord + 1)) Object.assign(word, { startMs: ms, endMs: ms });
  }
  for (const [firstWord, lastWord] of untimed)
    words = retimeWords({ samples, acoustics: transcript.acoustics, words, firstWord, lastWord });
  return words;
}

/** A word of one vowel has no choice of stress, and one that is spelled out as several words has several. */
export const hasStressToHear = (ipa: string): boolean =>
  !ipa.includes(' ') && stressedVowel(ipa) > 0 && phonesOf(ipa).filter(isVowel).length > 1;

function stressOf(spans: readonly Span[], { ipa, prosody }: Evidence): Check['stress'] {
  const verdicts = spans.flatMap((span, index) => {
    const word = ipa[index] ?? '';
    const vowels = hasStressToHear(word) ? vowelFeatures(word, span, prosody) : null;
    return vowels ? { index, isWrong: isMisplaced(vowels, stressedVowel(word)) } : [];
  });
  const misplaced = verdicts.filter(({ isWrong }) => isWrong).map(({ index }) => index);
  return ipa.some(hasStressToHear) ? { words: verdicts.length, misplaced } : null;
}

export function checkTake(evidence: Evidence): Check {
  const { samples, meant, transcript, prosody, mos } = evidence;
  const levels = stepLevels(samples, MODEL_SAMPLE_RATE_HZ);
  const { startMs, endMs } = soundSpan(levels);
  const words = timeWords(evidence);
  const strays = transcript.doubts.filter(({ reason }) => reason === 'sound-without-words');
  const heard = withoutHomophones(transcript, meant);
  return {
    ...errorsOf(heard, meant),
    surelyWrongWords: errorsOf(withoutDisputed(heard, transcript.acoustics, meant), meant).wrongWords,
    heard: textOf(transcript.words),
    characters: meant.join(' ').length,
    speechMs: endMs - startMs,
    strayMs: strays.reduce((total, stray) => total + stray.endMs - stray.startMs, 0),
    endsAbruptly: 20 * Math.log10(levels.at(-1) ?? 0) > (loudnessOf(levels) ?? 0) - ABRUPT_WITHIN_DB,
    stress: stressOf(words, evidence),
    mos,
    pitchSpread: pitchSpread(prosody.pitches),
    times: words.map((word) => [word.startMs, word.endMs, word.confidence ?? 0]),
  };
}
