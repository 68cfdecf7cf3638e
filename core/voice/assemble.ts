import { measure, STEP_MS } from '../technical/measurements.ts';
import type { Span } from '../transcript.ts';

/** Quieter than this under the loudest step is silence. A final "f" or "th" lies about 35 dB under a vowel. */
const SOUND_RANGE_DB = 42;
/** Kept on each side of the sound, and faded, so that no onset or decay is shaved. */
const MARGIN_MS = 40;
const CEILING = 10 ** (-1 / 20);
const LOOK_AHEAD_MS = 5;
const RELEASE_MS = 80;

/** The level of every 10 ms, linear. */
export function stepLevels(samples: Float32Array, sampleRateHz: number): Float32Array {
  const size = (sampleRateHz * STEP_MS) / 1000;
  return new Float32Array(Math.max(1, Math.round(samples.length / size))).map((_, step) => {
    const part = samples.subarray(Math.round(step * size), Math.round((step + 1) * size));
    let squares = 0;
    for (const sample of part) squares += sample * sample;
    return Math.sqrt(squares / Math.max(1, part.length));
  });
}

/** From the first sound to the last. */
export function soundSpan(levels: Float32Array): Span {
  const floor = levels.reduce((a, b) => Math.max(a, b)) * 10 ** (-SOUND_RANGE_DB / 20);
  const isSound = (level: number): boolean => level >= floor;
  return { startMs: levels.findIndex(isSound) * STEP_MS, endMs: (levels.findLastIndex(isSound) + 1) * STEP_MS };
}

/** Measured as recorded takes are, so that the two compare. Null for silence. */
export function loudnessOf(rms: Float32Array): number | null {
  return measure({ rms, peaks: rms, channelPowers: [], plateaus: { count: 0, startMs: 0, endMs: 0 } }).loudnessDb;
}

/** `cutMs` is how much was taken off the start. An end that is already cut short is left as abrupt as it is. */
export function trimmed(samples: Float32Array, sampleRateHz: number): { samples: Float32Array; cutMs: number } {
  const { startMs, endMs } = soundSpan(stepLevels(samples, sampleRateHz));
  const frameAt = (ms: number): number => Math.max(0, Math.min(samples.length, Math.round((ms * sampleRateHz) / 1000)));
  const [from, first, last, to] = [
    frameAt(startMs - MARGIN_MS),
    frameAt(startMs),
    frameAt(endMs),
    frameAt(endMs + MARGIN_MS),
  ];
  const part = samples.slice(from, to);
  for (let at = from; at < first; at++) part[at - from] = ((samples[at] ?? 0) * (at - from)) / (first - from);
  for (let at = last; at < to; at++) part[at - from] = ((samples[at] ?? 0) * (to - at)) / (to - last);
  return { samples: part, cutMs: Math.max(0, startMs - MARGIN_MS) };
}

/** Lays trimmed sounds end to end. Each pause runs from sound to sound, so the margins count towards it. */
export function joinSounds(
  sounds: readonly { samples: Float32Array; pauseMs: number }[],
  sampleRateHz: number,
): { samples: Float32Array; spans: Span[] } {
  let [next, end] = [0, 0];
  const placed = sounds.map(({ samples, pauseMs }) => {
    const at = next;
    end = at + samples.length;
    next = end + Math.round((Math.max(0, pauseMs - 2 * MARGIN_MS) * sampleRateHz) / 1000);
    return { samples, at };
  });
  const joined = new Float32Array(end);
  const msAt = (frame: number): number => Math.round((1000 * frame) / sampleRateHz);
  const spans = placed.map(({ samples, at }) => {
    joined.set(samples, at);
    return { startMs: msAt(at), endMs: msAt(at + samples.length) };
  });
  return { samples: joined, spans };
}

/** Holds peaks under -1 dBFS by a gain that glides down ahead of each and recovers after it. Nothing is clipped. */
export function limit(samples: Float32Array, sampleRateHz: number): Float32Array {
  const gains = samples.map((sample) => Math.min(1, CEILING / Math.abs(sample)));
  const [attack, release] = [1000 / (LOOK_AHEAD_MS * sampleRateHz), 1000 / (RELEASE_MS * sampleRateHz)];
  for (let at = gains.length - 1, gain = 1; at >= 0; at--) {
    gain = Math.min(gains[at] as number, gain + (1 - gain) * attack);
    gains[at] = gain;
  }
  for (let at = 0, gain = 1; at < gains.length; at++) {
    gain = Math.min(gains[at] as number, gain + (1 - gain) * release);
    gains[at] = gain * (samples[at] as number);
  }
  return gains;
}

export function atLoudness(samples: Float32Array, sampleRateHz: number, loudnessDb: number): Float32Array {
  const gain = 10 ** ((loudnessDb - (loudnessOf(stepLevels(samples, sampleRateHz)) ?? loudnessDb)) / 20);
  return samples.map((sample) => sample * gain);
}
