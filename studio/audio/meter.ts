import { type Readings, STEP_MS } from '../../core/technical/measurements.ts';
import { type Block, framesIn, type Sound } from './formats/format.ts';

/** Eight-bit sound reaches only 127/128 on its positive side, so peaks this near each other are one ceiling. */
const CEILING_SHARE = 0.99;
/** Lossy coding ripples a flat top, so from here up a plateau need not be level. */
const FULL_SCALE = 0.999;
/** As in Audacity's search for clipping: one or two samples at the top are only a peak. */
const PLATEAU_SAMPLES = 3;
/** Below -12 dB, equal samples in a row are mostly coarse quantisation. */
const LOWEST_CEILING = 0.25;

type Channel = {
  sum: number;
  squares: number;
  total: number;
  run: number;
  last: number;
  plateaus: Readings['plateaus'];
};

const NO_PLATEAUS = { count: 0, startMs: 0, endMs: 0 };

/** Takes a stretch's blocks in order. The ceiling is the take's own, so clipping that was later turned down is found. */
export class Meter {
  readonly #framesPerStep: number;
  readonly #frames: number;
  readonly #channels: Channel[];
  readonly #rms: Float32Array;
  readonly #peaks: Float32Array;
  #ceiling = LOWEST_CEILING;
  #position = 0;
  #step = 0;

  constructor({ sampleRateHz, channels, frames }: Pick<Sound, 'sampleRateHz' | 'channels' | 'frames'>) {
    this.#framesPerStep = (sampleRateHz * STEP_MS) / 1000;
    this.#frames = frames;
    this.#channels = Array.from({ length: channels }, () => ({
      sum: 0,
      squares: 0,
      total: 0,
      run: 0,
      last: 0,
      plateaus: NO_PLATEAUS,
    }));
    // Rounded, so that the last step is never a sliver too short to have a level.
    const steps = Math.max(Math.min(1, frames), Math.round(frames / this.#framesPerStep));
    this.#rms = new Float32Array(steps);
    this.#peaks = new Float32Array(steps);
  }

  get readings(): Readings {
    const channelPowers = this.#channels.map(({ total }) => total / Math.max(1, this.#rms.length));
    const [plateaus = NO_PLATEAUS] = this.#channels.map((each) => each.plateaus).sort((a, b) => b.count - a.count);
    return { rms: this.#rms, peaks: this.#peaks, channelPowers, plateaus };
  }

  add(block: Block): void {
    for (let from = 0; from < framesIn(block); ) {
      const end = this.#startOf(this.#step + 1);
      const to = Math.min(framesIn(block), from + end - this.#position);
      for (const [index, channel] of this.#channels.entries())
        this.#scan(channel, block[index] as Float32Array, from, to);
      this.#position += to - from;
      from = to;
      if (this.#position === end) this.#endStep(end - this.#startOf(this.#step));
    }
  }

  #startOf(step: number): number {
    return step >= this.#rms.length ? this.#frames : Math.round(step * this.#framesPerStep);
  }

  #scan(channel: Channel, samples: Float32Array, from: number, to: number): void {
    let [sum, squares, highest] = [0, 0, 0];
    for (let i = from; i < to; i++) {
      const sample = samples[i] as number;
      sum += sample;
      squares += sample * sample;
      if (sample * sample > highest) highest = sample * sample;
    }
    channel.sum += sum;
    channel.squares += squares;
    const peak = Math.sqrt(highest);
    this.#peaks[this.#step] = Math.max(this.#peaks[this.#step] ?? 0, peak);
    if (peak >= this.#ceiling * CEILING_SHARE) this.#findPlateaus(channel, samples.subarray(from, to), peak);
    else channel.run = 0;
  }

  #findPlateaus(channel: Channel, samples: Float32Array, peak: number): void {
    const ceiling = Math.min(1, peak);
    if (ceiling * CEILING_SHARE > this.#ceiling) {
      for (const each of this.#channels) each.plateaus = NO_PLATEAUS;
      this.#ceiling = ceiling;
    }
    for (const sample of samples) {
      const goesOn = sample === channel.last || Math.min(Math.abs(sample), Math.abs(channel.last)) >= FULL_SCALE;
      channel.run = Math.abs(sample) < this.#ceiling * CEILING_SHARE ? 0 : goesOn ? channel.run + 1 : 1;
      channel.last = sample;
      if (channel.run !== PLATEAU_SAMPLES) continue;
      const { count, startMs } = channel.plateaus;
      const nowMs = this.#step * STEP_MS;
      channel.plateaus = { count: count + 1, startMs: count === 0 ? nowMs : startMs, endMs: nowMs + STEP_MS };
    }
  }

  #endStep(frames: number): void {
    let loudest = 0;
    for (const channel of this.#channels) {
      // Less the mean, so that an offset is not taken for sound.
      const power = Math.max(0, channel.squares / frames - (channel.sum / frames) ** 2);
      loudest = Math.max(loudest, power);
      Object.assign(channel, { sum: 0, squares: 0, total: channel.total + power });
    }
    this.#rms[this.#step++] = Math.sqrt(loudest);
  }
}
