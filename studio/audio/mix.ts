import { type Block, framesIn } from './formats/format.ts';

/** Below this correlation, adding a channel to the loudest takes more away than it brings. Unrelated ones lie near 0. */
const INVERTED_CORRELATION = -0.3;
/** A channel 20 dB under the loudest still goes into the mix, but does not count when the level is set. */
const QUIET_POWER_SHARE = 0.01;
/** A level and a sign need few samples. A prime, so that no steady tone hides between them. */
const SURVEY_STRIDE = 7;

export function mixDown(block: Block, weights: readonly number[]): Float32Array {
  const [only] = block;
  if (only && block.length === 1 && weights[0] === 1) return only;
  const mono = new Float32Array(framesIn(block));
  block.forEach((channel, index) => {
    const weight = weights[index] ?? 0;
    for (let i = 0; i < mono.length; i++) mono[i] = (mono[i] as number) + weight * (channel[i] as number);
  });
  return mono;
}

/** Sums products of successive differences, which an offset or rumble shared by the channels does not sway. */
function covariance(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 1; i < a.length; i += SURVEY_STRIDE) {
    sum += ((a[i] as number) - (a[i - 1] as number)) * ((b[i] as number) - (b[i - 1] as number));
  }
  return sum;
}

/** Watches the channels go by, then gives the weights of a mono mix in which none cancels or dilutes another. */
export function surveyChannels(channels: number): { add: (block: Block) => void; weights: () => number[] } {
  const sums = new Float64Array(channels * channels);
  const between = (a: number, b: number): number => sums[Math.min(a, b) * channels + Math.max(a, b)] ?? 0;
  return {
    add(block) {
      if (channels === 1) return;
      for (const [a, first] of block.entries()) {
        for (const [b, second] of block.entries()) {
          if (b >= a) sums[a * channels + b] = between(a, b) + covariance(first, second);
        }
      }
    },
    weights() {
      const powers = Array.from({ length: channels }, (_, channel) => between(channel, channel));
      const greatest = Math.max(...powers);
      const loudest = powers.indexOf(greatest);
      const sounding = powers.filter((power) => power >= greatest * QUIET_POWER_SHARE).length;
      return powers.map((power, channel) => {
        const isInverted = between(channel, loudest) < INVERTED_CORRELATION * Math.sqrt(power * greatest);
        return (isInverted ? -1 : 1) / sounding;
      });
    },
  };
}
