import { MODEL_SAMPLE_RATE_HZ, type Span } from '../transcript.ts';

export const SAMPLES_PER_MS = MODEL_SAMPLE_RATE_HZ / 1000;
export const TICK_MS = 5;
/** Voicing, the first and second formants, and hiss. */
const BAND_CENTRES_HZ = [220, 700, 2000, 4800];
export const BAND_COUNT = BAND_CENTRES_HZ.length;
/** Anything this far under the loudest moment is silence, so digital silence and a quiet room look alike. */
const RANGE_DB = 50;
/** The share of ticks that lie under the noise floor. */
const FLOOR_SHARE = 0.05;
/** A level this far above the floor is surely sound. */
const SOUND_OVER_FLOOR_DB = 12;
/** Breaths and reverberation lie further than this under the loudest moment. */
const VOICE_RANGE_DB = 27;
const [QUIETNESS, LOUDNESS] = [BAND_COUNT, BAND_COUNT + 1];

/** A stretch of audio as a few numbers for each tick, kept as running sums so that any mean takes one step. */
export type Bands = {
  startMs: number;
  endMs: number;
  /** One for each band, in dB, then quietness (1 at the noise floor, 0 in sound), then 1 wherever a voice may be. */
  sums: Float64Array[];
};

export function measureBands(samples: Float32Array, startMs: number, endMs: number): Bands {
  const part = samples.subarray(startMs * SAMPLES_PER_MS, endMs * SAMPLES_PER_MS);
  const powers = BAND_CENTRES_HZ.map((centreHz) => bandPower(part, centreHz));
  const total = powers.reduce((sum, power) => sum.map((value, tick) => value + (power[tick] ?? 0)));
  const sorted = total.toSorted();
  const silence = (sorted.at(-1) ?? 0) * 10 ** (-RANGE_DB / 10) + 1e-20;
  const decibels = (power: number): number => 10 * Math.log10(power + silence);
  const floorDb = decibels(sorted[Math.floor(sorted.length * FLOOR_SHARE)] ?? 0);
  const quietness = total.map((power) =>
    Math.min(1, Math.max(0, 1 - (decibels(power) - floorDb) / SOUND_OVER_FLOOR_DB)),
  );
  const voiceDb = Math.max(floorDb + SOUND_OVER_FLOOR_DB / 2, decibels(sorted.at(-1) ?? 0) - VOICE_RANGE_DB);
  const loudness = total.map((power) => Number(decibels(power) > voiceDb));
  const sums = [...powers.map((power) => power.map(decibels)), quietness, loudness].map((track) => {
    const sum = new Float64Array(track.length + 1);
    for (let tick = 0; tick < track.length; tick++) sum[tick + 1] = (sum[tick] ?? 0) + (track[tick] ?? 0);
    return sum;
  });
  return { startMs, endMs, sums };
}

/** Outside the stretch, its nearest tick stands in. */
export function meanOf({ startMs, sums }: Bands, track: number, fromMs: number, toMs: number): number {
  const sum = sums[track];
  if (!sum || sum.length < 2) return 0;
  const from = Math.min(sum.length - 2, Math.max(0, Math.round((fromMs - startMs) / TICK_MS)));
  const to = Math.min(sum.length - 1, Math.max(from + 1, Math.round((toMs - startMs) / TICK_MS)));
  return ((sum[to] ?? 0) - (sum[from] ?? 0)) / (to - from);
}

export const quietnessOf = (bands: Bands, fromMs: number, toMs: number): number =>
  meanOf(bands, QUIETNESS, fromMs, toMs);

/** The start of each tick in the span that is sound, and not the room or an echo. */
export function soundTicks(bands: Bands, { startMs, endMs }: Span): number[] {
  const ticks: number[] = [];
  for (let atMs = startMs; atMs + TICK_MS <= endMs; atMs += TICK_MS) {
    if (meanOf(bands, LOUDNESS, atMs - 2 * TICK_MS, atMs + 3 * TICK_MS) > 0.5) ticks.push(atMs);
  }
  return ticks;
}

/** A biquad band-pass of Q 1, then power over 10 ms: a shorter span would follow a low voice's single pulses. */
function bandPower(samples: Float32Array, centreHz: number): Float64Array {
  const angle = (2 * Math.PI * centreHz) / MODEL_SAMPLE_RATE_HZ;
  const alpha = Math.sin(angle) / 2;
  const [gain, back1, back2] = [alpha / (1 + alpha), (2 * Math.cos(angle)) / (1 + alpha), (alpha - 1) / (1 + alpha)];
  const tickSamples = TICK_MS * SAMPLES_PER_MS;
  const power = new Float64Array(Math.floor(samples.length / tickSamples));
  let [in1, in2, out1, out2] = [samples[0] ?? 0, samples[0] ?? 0, 0, 0];
  for (let tick = 0; tick < power.length; tick++) {
    let energy = 0;
    for (let at = tick * tickSamples; at < (tick + 1) * tickSamples; at++) {
      const sample = samples[at] ?? 0;
      // The constant keeps digital silence from decaying into denormals, which are slow.
      const out = gain * (sample - in2) + back1 * out1 + back2 * out2 + 1e-20;
      in2 = in1;
      in1 = sample;
      out2 = out1;
      out1 = out;
      energy += out * out;
    }
    power[tick] = energy;
  }
  return power.map((energy, tick) => energy + ((power[tick - 1] ?? energy) + (power[tick + 1] ?? energy)) / 2);
}
