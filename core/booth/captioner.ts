/** Decides which chunk Whisper hears next, and what becomes of its text. */
import { shifted } from '../regions/region.ts';
import { type Transcript, textOf } from '../transcript.ts';
import type { Caption, CaptionEvent } from './events.ts';
import { Lane } from './lane.ts';
import { splitLines } from './lines.ts';
import type { Draft, Final } from './segmenter.ts';

/** `spokenAtMs` is the clock's reading when the speech in it ended. */
export type Timed<Subject> = Subject & { spokenAtMs: number };

export type CaptionerPorts = {
  /** Gives null for a chunk that could not be heard. */
  hear: (samples: Float32Array) => Promise<Pick<Transcript, 'words' | 'doubts' | 'language'> | null>;
  now: () => number;
  emit: (event: CaptionEvent, spokenAtMs: number) => void;
};

type Hearing = Pick<Caption, 'words' | 'language' | 'modelMs'>;

export class Captioner {
  readonly lane: Lane<Timed<Final>, Timed<Draft>>;
  readonly #ports: CaptionerPorts;
  #newestFinal = -1;
  #lastDraft: { number: number; hearing: Hearing } | null = null;
  #lastText = '';

  constructor(ports: CaptionerPorts, capacity: number) {
    this.#ports = ports;
    this.lane = new Lane({
      capacity,
      drop: (final) => this.#miss(final),
      isDraftFirst: (draft, final) => final.covers === draft.number,
      work: (final) => this.#finish(final),
      workOnDraft: (draft) => this.#sketch(draft),
    });
  }

  add(chunk: Timed<Draft | Final>): void {
    if (chunk.kind === 'draft') {
      this.lane.offer(chunk);
      return;
    }
    const { id, startMs, endMs, spokenAtMs } = chunk;
    this.#newestFinal = id;
    this.#ports.emit({ type: 'closed', chunk: id, startMs, endMs }, spokenAtMs);
    this.lane.add(chunk, (draft) => draft.number !== chunk.covers);
  }

  async #sketch(draft: Timed<Draft>): Promise<void> {
    const hearing = await this.#hear(draft);
    if (!hearing) return;
    this.#lastDraft = { number: draft.number, hearing };
    const caption = captionOf(draft, hearing);
    if (draft.id > this.#newestFinal) this.#ports.emit({ type: 'draft', ...caption }, draft.spokenAtMs);
    this.#measure('draft', draft, caption);
  }

  async #finish(final: Timed<Final>): Promise<void> {
    const known = this.#lastDraft?.number === final.covers ? this.#lastDraft.hearing : null;
    const hearing = known ?? (await this.#hear(final));
    if (!hearing) return this.#miss(final);
    const caption = captionOf(final, hearing);
    const text = caption.text.toLowerCase();
    const isRepeat = text !== '' && text === this.#lastText;
    this.#lastText = text || this.#lastText;
    this.#ports.emit({ type: 'final', ...caption, lines: splitLines(caption.words), isRepeat }, final.spokenAtMs);
    this.#measure(known ? 'reused chunk' : 'chunk', final, caption);
  }

  async #hear({ samples, startMs }: Draft | Final): Promise<Hearing | null> {
    const { hear, now } = this.#ports;
    const startedAtMs = now();
    const heard = await hear(samples);
    // A loop that outlasted its second hearing is flagged in a take. A caption has no flags, so it is not shown.
    if (!heard || heard.doubts.some(({ reason }) => reason === 'loop')) return null;
    const words = heard.words.map((word) => shifted(word, startMs));
    return { words, language: heard.language, modelMs: now() - startedAtMs };
  }

  #miss({ id, startMs, endMs, spokenAtMs }: Timed<Final>): void {
    this.#lastText = '';
    this.#ports.emit({ type: 'missed', chunk: id, startMs, endMs }, spokenAtMs);
  }

  #measure(kind: 'chunk' | 'reused chunk' | 'draft', { spokenAtMs }: Timed<object>, caption: Caption): void {
    const metric = {
      kind,
      audioMs: caption.endMs - caption.startMs,
      modelMs: kind === 'reused chunk' ? 0 : caption.modelMs,
      latencyMs: this.#ports.now() - spokenAtMs,
      queue: this.lane.waiting,
      dropped: this.lane.dropped,
      characters: caption.text.length,
    };
    this.#ports.emit({ type: 'metric', metric }, spokenAtMs);
  }
}

function captionOf({ id, startMs, endMs, speechEndMs }: Draft | Final, hearing: Hearing): Caption {
  return { chunk: id, startMs, endMs, speechEndMs, text: textOf(hearing.words), ...hearing };
}
