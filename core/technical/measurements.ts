import type { Span } from '../transcript.ts';

export const STEP_MS = 10;

/** What a meter saw of a take, at the source's rate. */
export type Readings = {
  /** For each step, linear, of its loudest channel, so that no channel cancels or dilutes another. */
  rms: Float32Array;
  peaks: Float32Array;
  /** Mean square, for each channel. */
  channelPowers: number[];
  /** Runs of samples held at the take's own ceiling, in the channel that has most. */
  plateaus: Span & { count: number };
};

/** Stored as JSON. Times are from the start of the take, and levels in dB below full scale. Null stands for silence. */
export type Measurements = {
  /** The level while there is sound. */
  loudnessDb: number | null;
  /** The level of its quietest stretches. */
  floorDb: number | null;
  /** The levels of the very first and last step. */
  startDb: number | null;
  endDb: number | null;
  channelsDb: (number | null)[];
  plateaus: Readings['plateaus'];
};

/** ITU-R BS.1770's two gates: -70 dB, and 10 dB under the mean of what passed the first. */
const ABSOLUTE_GATE = 1e-7;
const RELATIVE_GATE = 0.1;
/** Even a tightly trimmed bark spends this share of its time between sounds. */
const FLOOR_SHARE = 0.05;

const decibels = (power: number): number | null => (power > 0 ? Math.round(100 * Math.log10(power)) / 10 : null);

function meanAbove(powers: Float32Array, gate: number): number {
  const passed = powers.filter((power) => power > gate);
  return passed.length === 0 ? 0 : passed.reduce((sum, power) => sum + power, 0) / passed.length;
}

/** Loudness is gated but not K-weighted: it only ever compares speech with speech, mostly of one voice. */
export function measure({ rms, channelPowers, plateaus }: Readings): Measurements {
  const powers = rms.map((level) => level * level);
  const gate = Math.max(ABSOLUTE_GATE, meanAbove(powers, ABSOLUTE_GATE) * RELATIVE_GATE);
  return {
    loudnessDb: decibels(meanAbove(powers, gate)),
    floorDb: decibels(powers.toSorted()[Math.floor(powers.length * FLOOR_SHARE)] ?? 0),
    startDb: decibels(powers[0] ?? 0),
    endDb: decibels(powers.at(-1) ?? 0),
    channelsDb: channelPowers.map(decibels),
    plateaus,
  };
}
