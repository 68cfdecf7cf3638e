import type { Turn } from '../cue.ts';
import type { Span, Word } from '../transcript.ts';
import { clusterVoices } from './cluster.ts';
import { likenessOf } from './likeness.ts';
import { phrasesOf } from './phrases.ts';

/** A take's sound in frames of equal length: `width` features for each, and its power. */
export type VoiceFrames = { frameMs: number; width: number; features: Float32Array; powers: Float32Array };

/** Frames more than 25 dB under a phrase's loud ones hold the room rather than the voice. */
const QUIET_SHARE = 10 ** (-25 / 10);
/** A phrase of this length counts half as much as a very long one. */
const HALF_WEIGHT_MS = 1000;

export function voicedFrames({ frameMs, width, features, powers }: VoiceFrames, span: Span): Float32Array[] {
  const first = Math.floor(span.startMs / frameMs);
  const inside = powers.subarray(first, Math.ceil(span.endMs / frameMs));
  const loud = inside.toSorted()[Math.floor(0.9 * inside.length)] ?? 0;
  return [...inside].flatMap((power, at) =>
    power > loud * QUIET_SHARE ? [features.subarray((first + at) * width, (first + at + 1) * width)] : [],
  );
}

/** Who speaks when. Turns start and end on words, and together cover all of them. */
export function turnsOf(frames: VoiceFrames, words: readonly Word[]): Turn[] {
  const phrases = phrasesOf(words);
  const sounds = phrases.map((phrase) => voicedFrames(frames, phrase));
  const voices = clusterVoices({
    likeness: likenessOf(sounds, frames.width),
    weights: sounds.map(({ length }) => length / (length + HALF_WEIGHT_MS / frames.frameMs)),
    cohesions: phrases.map((phrase) => phrase.cohesion),
  });
  const turns: Turn[] = [];
  phrases.forEach(({ startMs, endMs }, index) => {
    const last = turns.at(-1);
    const voice = voices[index] ?? 0;
    if (last?.voice === voice) last.endMs = endMs;
    else turns.push({ startMs, endMs, voice });
  });
  return turns;
}
