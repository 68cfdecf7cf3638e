/** Sound in, captions and translations out. It has no clock and no models of its own. */
import { MODEL_SAMPLE_RATE_HZ } from '../transcript.ts';
import { Captioner, type CaptionerPorts } from './captioner.ts';
import type { BoothEvent, CaptionEvent } from './events.ts';
import { Interpreter, type InterpreterPorts } from './interpreter.ts';
import { type Metric, type Summary, summariseMetrics } from './metrics.ts';
import { type Draft, type Final, Segmenter } from './segmenter.ts';

export type Ports = Pick<CaptionerPorts, 'hear' | 'now'> &
  Pick<InterpreterPorts, 'translate'> & { emit: (event: BoothEvent) => void };

/** A source that is not live waits for `idle` after each block, so nothing is dropped, and has no use for drafts. */
export type Options = { speechDb: number; isLive: boolean };

/** A minute of 20 ms blocks. Chunks and lines that wait any longer than these are of no use to a director. */
const CAPACITY = { blocks: 3000, chunks: 8, lines: 6 };

export class Pipeline {
  readonly #ports: Ports;
  readonly #isLive: boolean;
  readonly #segmenter: Segmenter;
  readonly #captioner: Captioner;
  readonly #interpreter: Interpreter;
  readonly #metrics: Metric[] = [];
  /** The blocks that wait for `open`, and null after it. */
  #held: { samples: Float32Array; arrivedAtMs: number }[] | null = [];
  readonly #lost = { blocks: 0, samples: 0 };
  #arrivedAtMs = 0;

  constructor(ports: Ports, { speechDb, isLive }: Options) {
    const emit = (event: CaptionEvent): void => {
      if (event.type === 'metric') this.#metrics.push(event.metric);
      ports.emit(event);
    };
    const emitCaption = (event: CaptionEvent, spokenAtMs: number): void => {
      emit(event);
      this.#interpreter.follow(event, spokenAtMs);
    };
    const limit = (capacity: number): number => (isLive ? capacity : Number.POSITIVE_INFINITY);
    this.#ports = ports;
    this.#isLive = isLive;
    this.#segmenter = new Segmenter(speechDb);
    this.#captioner = new Captioner({ ...ports, emit: emitCaption }, limit(CAPACITY.chunks));
    this.#interpreter = new Interpreter({ ...ports, emit }, limit(CAPACITY.lines));
  }

  translateTo(target: string | null): void {
    this.#interpreter.target = target;
  }

  /** Mono at 16 kHz. `arrivedAtMs` is the clock's reading at its last sample. */
  push(samples: Float32Array, arrivedAtMs: number): void {
    if (!this.#held) {
      this.#arrivedAtMs = arrivedAtMs;
      this.#pass(this.#segmenter.push(samples));
      return;
    }
    this.#held.push({ samples, arrivedAtMs });
    for (const oldest of this.#held.splice(0, this.#held.length - CAPACITY.blocks)) {
      this.#lost.samples += oldest.samples.length;
      if (this.#lost.blocks++ > 0) continue;
      this.#ports.emit({ type: 'note', note: 'The model is not ready, so the oldest sound gets no captions.' });
    }
  }

  /** Once the model has loaded, or has failed to. */
  open(): void {
    const held = this.#held ?? [];
    this.#held = null;
    // Silence takes the place of what was dropped, so that later times are still the recording's.
    for (let left = this.#lost.samples; left > 0; left -= MODEL_SAMPLE_RATE_HZ) {
      this.#segmenter.push(new Float32Array(Math.min(left, MODEL_SAMPLE_RATE_HZ)));
    }
    for (const { samples, arrivedAtMs } of held) this.push(samples, arrivedAtMs);
  }

  /** The sound is over. */
  flush(): void {
    this.#pass(this.#segmenter.flush());
  }

  async idle(): Promise<void> {
    await this.#captioner.lane.idle();
    await this.#interpreter.lane.idle();
  }

  get summary(): Omit<Summary, 'engine'> {
    const [chunks, lines] = [this.#captioner.lane.dropped, this.#interpreter.lane.dropped];
    return { dropped: { blocks: this.#lost.blocks, chunks, lines }, ...summariseMetrics(this.#metrics) };
  }

  #pass(chunks: readonly (Draft | Final)[]): void {
    for (const chunk of chunks) {
      const spokenAtMs = this.#arrivedAtMs - (this.#segmenter.positionMs - chunk.speechEndMs);
      if (this.#isLive || chunk.kind === 'final') this.#captioner.add({ ...chunk, spokenAtMs });
    }
  }
}
