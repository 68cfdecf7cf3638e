/** Decides which caption the translator gets next, and with what context. */
import type { Timed } from './captioner.ts';
import type { CaptionEvent } from './events.ts';
import { Lane } from './lane.ts';
import type { Metric } from './metrics.ts';
import { needsTranslation, type TranslationRequest } from './translation.ts';

export type InterpreterPorts = {
  /** Gives null for a line that could not be translated. */
  translate: (request: TranslationRequest) => Promise<string | null>;
  now: () => number;
  emit: (event: CaptionEvent) => void;
};

/** `line` is null for a draft. */
type Task = Timed<TranslationRequest> & { chunk: number; line: number | null };

export class Interpreter {
  /** Applies to what is queued from now on. Null turns translation off. */
  target: string | null = null;
  readonly lane: Lane<Task, Task>;
  readonly #ports: InterpreterPorts;
  #newestFinal = -1;
  #context: string | null = null;
  #lastDraft: (Task & { translation: string }) | null = null;

  constructor(ports: InterpreterPorts, capacity: number) {
    this.#ports = ports;
    this.lane = new Lane({
      capacity,
      drop: (task) => this.#show(task, null),
      work: (task) => this.#finish(task),
      workOnDraft: (task) => this.#sketch(task),
    });
  }

  follow(event: CaptionEvent, spokenAtMs: number): void {
    if (event.type === 'final' || event.type === 'missed') this.#newestFinal = event.chunk;
    if (event.type !== 'draft' && event.type !== 'final') return;
    const { chunk, text, language } = event;
    const target = this.target && needsTranslation(language, this.target) ? this.target : null;
    if (event.type === 'draft') {
      if (target && text) this.lane.offer({ chunk, line: null, text, context: this.#context, target, spokenAtMs });
    } else if (!event.isRepeat) {
      for (const [line, piece] of event.lines.entries()) {
        const task = { chunk, line, text: piece.text, context: this.#context, spokenAtMs };
        if (target) this.lane.add({ ...task, target }, (draft) => draft.chunk <= chunk);
        this.#context = piece.text;
      }
    }
  }

  async #sketch(task: Task): Promise<void> {
    if (this.#knownFor(task) !== null) return;
    const startedAtMs = this.#ports.now();
    const translation = await this.#translate(task);
    if (translation === null) return;
    this.#lastDraft = { ...task, translation };
    if (task.chunk > this.#newestFinal) this.#show(task, translation);
    this.#measure('draft translation', task, startedAtMs);
  }

  async #finish(task: Task): Promise<void> {
    const startedAtMs = this.#ports.now();
    const known = this.#knownFor(task);
    const translation = known ?? (await this.#translate(task));
    this.#show(task, translation);
    if (translation !== null) this.#measure(known === null ? 'translation' : 'reused translation', task, startedAtMs);
  }

  #translate({ text, context, target }: Task): Promise<string | null> {
    return this.#ports.translate({ text, context, target });
  }

  #knownFor({ chunk, text, target }: Task): string | null {
    const draft = this.#lastDraft;
    return draft?.chunk === chunk && draft.text === text && draft.target === target ? draft.translation : null;
  }

  #show({ chunk, line, target }: Task, text: string | null): void {
    this.#ports.emit({ type: 'translation', chunk, line, language: target, text });
  }

  #measure(kind: Exclude<Metric, { audioMs: number }>['kind'], task: Task, startedAtMs: number): void {
    const nowMs = this.#ports.now();
    const cost = { modelMs: nowMs - startedAtMs, latencyMs: nowMs - task.spokenAtMs, queue: this.lane.waiting };
    this.#ports.emit({ type: 'metric', metric: { kind, characters: task.text.length, ...cost } });
  }
}
