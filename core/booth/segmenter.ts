/** Cuts live sound at its pauses into final chunks, and offers the open chunk as drafts meanwhile. */
import { FRAME_MS } from '../hearing/acoustics.ts';
import { SAMPLES_PER_MS } from '../hearing/bands.ts';
import type { Span } from '../transcript.ts';

/** A chunk's drafts have its id. */
export type Chunk = Span & { id: number; speechEndMs: number; samples: Float32Array };
export type Draft = Chunk & { kind: 'draft'; number: number };
/** `covers` is the number of a draft that holds the same speech. */
export type Final = Chunk & { kind: 'final'; covers: number | null };

const FRAME_SAMPLES = FRAME_MS * SAMPLES_PER_MS;

// All in frames of 20 ms.
const PRE_ROLL = 10;
const TRAILING_SILENCE = 10;
/** A pause inside a short line is let pass. In a long one, a breath is the place to cut. */
const CLOSING_SILENCE = { short: 30, long: 15, longFrom: 150 };
/** A click or a lip smack is shorter, and the shortest shout is twice this. */
const LEAST_SPEECH = 4;
const LONGEST_CHUNK = 500;
const CUT_WITHIN = 150;
const RUNNING_DRAFT = { leastSpeech: 25, every: 40, mostSilence: 9 };
/** A draft at the start of a pause is heard while the pause runs out, so that the final has its text at once. */
const PAUSE_DRAFT_SILENCE = 8;
/** So little speech cannot add a word. */
const SAME_SPEECH = 3;

type Frame = { samples: Float32Array; power: number; isSpeech: boolean };

const speechIn = (frames: readonly Frame[]): number => frames.filter((frame) => frame.isSpeech).length;

/** About its own mean, so that a converter's DC offset is not speech. */
function powerOf(samples: Float32Array): number {
  let [sum, squares] = [0, 0];
  for (const sample of samples) {
    sum += sample;
    squares += sample * sample;
  }
  return squares / samples.length - (sum / samples.length) ** 2;
}

export class Segmenter {
  readonly #speechPower: number;
  /** The open chunk, or the pre-roll of the next. */
  #frames: Frame[] = [];
  #firstFrame = 0;
  #leftOver = new Float32Array();
  #id = 0;
  #drafts = 0;
  #lastDraft: { number: number; length: number; speech: number } | null = null;

  constructor(speechDb: number) {
    this.#speechPower = 10 ** (speechDb / 10);
  }

  /** How much has been pushed. */
  get positionMs(): number {
    return (this.#firstFrame + this.#frames.length) * FRAME_MS + this.#leftOver.length / SAMPLES_PER_MS;
  }

  /** Mono at 16 kHz, in pieces of any size. */
  push(piece: Float32Array): (Draft | Final)[] {
    const samples = new Float32Array(this.#leftOver.length + piece.length);
    samples.set(this.#leftOver);
    samples.set(piece, this.#leftOver.length);
    const chunks: (Draft | Final)[] = [];
    let at = 0;
    for (; at + FRAME_SAMPLES <= samples.length; at += FRAME_SAMPLES) {
      const frame = samples.subarray(at, at + FRAME_SAMPLES);
      const power = powerOf(frame);
      this.#frames.push({ samples: frame, power, isSpeech: power > this.#speechPower });
      chunks.push(...this.#step());
    }
    this.#leftOver = samples.slice(at);
    return chunks;
  }

  /** Closes the open chunk, as the end of the sound does. */
  flush(): Final[] {
    return this.#close(this.#frames.length);
  }

  #step(): (Draft | Final)[] {
    const frames = this.#frames;
    const { length } = frames;
    const speech = speechIn(frames);
    if (speech === 0) {
      this.#discard(length - PRE_ROLL);
      return [];
    }
    const silence = length - 1 - frames.findLastIndex((frame) => frame.isSpeech);
    if (silence >= CLOSING_SILENCE[length >= CLOSING_SILENCE.longFrom ? 'long' : 'short']) return this.#close(length);
    if (length >= LONGEST_CHUNK) {
      const powers = frames.slice(-CUT_WITHIN).map((frame) => frame.power);
      return this.#close(length - CUT_WITHIN + powers.lastIndexOf(Math.min(...powers)) + 1);
    }

    const last = this.#lastDraft ?? { length: 0, speech: 0 };
    const { leastSpeech, every, mostSilence } = RUNNING_DRAFT;
    const isRunning = speech >= leastSpeech && length - last.length >= every && silence <= mostSilence;
    // A shout is too short for a running draft, but its text is wanted as soon as any line's.
    const isPausing = speech >= LEAST_SPEECH && silence === PAUSE_DRAFT_SILENCE && speech - last.speech > SAME_SPEECH;
    if (!isRunning && !isPausing) return [];
    this.#lastDraft = { number: ++this.#drafts, length, speech };
    return [{ kind: 'draft', number: this.#drafts, ...this.#chunkOf(frames) }];
  }

  /** Ends the chunk within its first `length` frames. The rest open the next. */
  #close(length: number): Final[] {
    const speechEnd = this.#frames.slice(0, length).findLastIndex((frame) => frame.isSpeech) + 1;
    const kept = this.#frames.slice(0, Math.min(length, speechEnd + TRAILING_SILENCE));
    const [speech, draft] = [speechIn(kept), this.#lastDraft];
    const covers = draft && Math.abs(speech - draft.speech) <= SAME_SPEECH ? draft.number : null;
    const finals: Final[] = speech >= LEAST_SPEECH ? [{ kind: 'final', covers, ...this.#chunkOf(kept) }] : [];
    this.#id += finals.length;
    this.#lastDraft = null;
    this.#discard(kept.length);
    return finals;
  }

  #chunkOf(frames: readonly Frame[]): Chunk {
    const samples = new Float32Array(frames.length * FRAME_SAMPLES);
    for (const [index, frame] of frames.entries()) samples.set(frame.samples, index * FRAME_SAMPLES);
    const msAt = (frame: number): number => (this.#firstFrame + frame) * FRAME_MS;
    const speechEndMs = msAt(frames.findLastIndex((frame) => frame.isSpeech) + 1);
    return { id: this.#id, startMs: msAt(0), endMs: msAt(frames.length), speechEndMs, samples };
  }

  #discard(count: number): void {
    this.#firstFrame += this.#frames.splice(0, count).length;
  }
}
