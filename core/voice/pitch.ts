import { mean } from '../hearing/linear.ts';
import { STEP_MS } from '../technical/measurements.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../transcript.ts';

/** Halving the rate quarters the work, and keeps every harmonic that tells a pitch. */
const RATE_HZ = MODEL_SAMPLE_RATE_HZ / 2;
const [SHORTEST_LAG, LONGEST_LAG] = [RATE_HZ / 500, Math.round(RATE_HZ / 60)];
const WINDOW = RATE_HZ / 40;
/** De Cheveigné and Kawahara's YIN takes the first dip under a threshold, which avoids the octave below. */
const VOICED_BELOW = 0.2;
const FEWEST_VOICED_STEPS = 10;

function periodAt(signal: Float32Array, start: number, differences: Float32Array): number {
  let running = 0;
  for (let lag = 1; lag <= LONGEST_LAG; lag++) {
    let squares = 0;
    for (let at = start; at < start + WINDOW; at++) {
      const difference = (signal[at] as number) - (signal[at + lag] as number);
      squares += difference * difference;
    }
    running += squares;
    differences[lag] = running > 0 ? (squares * lag) / running : 1;
    if (lag <= SHORTEST_LAG) continue;
    const [before = 1, dip = 1, after = 1] = [differences[lag - 2], differences[lag - 1], differences[lag]];
    if (dip < VOICED_BELOW && dip <= before && dip < after)
      return lag - 1 + (before - after) / (2 * (before - 2 * dip + after));
  }
  return 0;
}

/** The pitch of every 10 ms of 16 kHz speech, in semitones above 1 Hz. Zero where it is not voiced. */
export function pitchTrack(samples: Float32Array): Float32Array {
  const margin = WINDOW + LONGEST_LAG;
  const signal = new Float32Array(Math.ceil(samples.length / 2) + 2 * margin);
  for (let at = 1; at + 1 < samples.length; at += 2)
    signal[margin + (at >> 1)] =
      (samples[at - 1] as number) + 2 * (samples[at] as number) + (samples[at + 1] as number);
  const hop = (RATE_HZ * STEP_MS) / 1000;
  const differences = new Float32Array(LONGEST_LAG + 1);
  return new Float32Array(Math.round(samples.length / 2 / hop)).map((_, step) => {
    const period = periodAt(signal, margin + step * hop - WINDOW / 2, differences);
    return period && 12 * Math.log2(RATE_HZ / period);
  });
}

/** The standard deviation in semitones, without the steps that lie an octave or more from the median. */
export function pitchSpread(track: Float32Array): number | null {
  const voiced = [...track.filter(Boolean).sort()];
  if (voiced.length < FEWEST_VOICED_STEPS) return null;
  const kept = voiced.filter((pitch) => Math.abs(pitch - (voiced[voiced.length >> 1] ?? 0)) < 12);
  const centre = mean(kept);
  return Math.sqrt(mean(kept.map((pitch) => (pitch - centre) ** 2)));
}
