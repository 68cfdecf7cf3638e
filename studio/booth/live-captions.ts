import type { BoothEvent } from '../../core/booth/events.ts';
import type { EngineFacts, Summary } from '../../core/booth/metrics.ts';
import { type Options, Pipeline } from '../../core/booth/pipeline.ts';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { defaultModel, expectedDevice } from '../../native-models/catalogue.ts';
import { type Engine, type EngineOptions, startEngine } from '../../native-models/engine.ts';
import { locateTranslator } from '../../native-models/translator/model.ts';
import { startTranslator, type Translator } from '../../native-models/translator/translator.ts';
import type { Block } from '../audio/formats/format.ts';
import { mixDown, surveyChannels } from '../audio/mix.ts';
import { FOR_MODELS, resampler } from '../audio/resample.ts';
import { storedName } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import type { SoundFormat } from './recording.ts';

export type CaptionOptions = Options &
  SoundFormat &
  Omit<EngineOptions, 'model'> & {
    /** Null for the defaults. */
    model: string | null;
    translator: string | null;
  };

/** On a CPU, base is the largest model whose captions come within the pause that ends a line. */
const liveModel = (): string => (expectedDevice() === 'cuda' ? defaultModel() : 'base');

/** Elsewhere a bug surfaces as an exception. Here that could take a recording with it. */
export function anyProblem(error: unknown): Problem {
  try {
    return problemOf(error);
  } catch {
    return { code: 'bug', message: `Captions met a fault: ${error}`, fix: 'This is a fault in Wordclock.' };
  }
}

/** One run of captions, with its models. Whatever fails after they have loaded is an event, never an exception. */
export class LiveCaptions {
  /** Rejects if Whisper cannot be loaded. Chunks are then still reported, as missed. */
  readonly ready: Promise<unknown>;
  readonly #pipeline: Pipeline;
  readonly #options: CaptionOptions;
  readonly #emit: (event: BoothEvent) => void;
  readonly #job: Job;
  readonly #closing = new AbortController();
  readonly #toMono: (block: Block) => Float32Array;
  readonly #engine: Promise<Engine>;
  readonly #reported = new Set<string>();
  #translator: Promise<Translator> | null = null;
  #facts: EngineFacts | null = null;

  constructor(options: CaptionOptions, job: Job, emit: (event: BoothEvent) => void) {
    const announce = (note: string): void => {
      job.announce(note);
      emit({ type: 'note', note });
    };
    this.#job = { ...job, announce, signal: AbortSignal.any([job.signal, this.#closing.signal]) };
    this.#options = options;
    this.#emit = emit;
    this.#pipeline = new Pipeline(
      {
        hear: (samples) => this.#ask(this.#engine, (engine) => engine.transcribe(samples)),
        translate: (request) => this.#ask(this.#translator, (translator) => translator.translate(request)),
        now: () => performance.now(),
        emit,
      },
      options,
    );
    const survey = surveyChannels(options.channels);
    const resample = resampler(options.sampleRateHz, MODEL_SAMPLE_RATE_HZ, Number.POSITIVE_INFINITY, FOR_MODELS);
    this.#toMono = (block) => {
      survey.add(block);
      return resample(mixDown(block, survey.weights()));
    };
    this.#engine = this.#loadEngine();
    this.ready = this.#engine.finally(() => this.#pipeline.open());
  }

  /** `arrivedAtMs` is `performance.now()` at the block's last sample. */
  push(block: Block, arrivedAtMs: number): void {
    this.#pipeline.push(this.#toMono(block), arrivedAtMs);
  }

  /** The translator is loaded when first needed. Rejects if it cannot be, and translation is then off. */
  async translateTo(target: string | null): Promise<void> {
    this.#pipeline.translateTo(null);
    if (target === null) return;
    this.#translator ??= startTranslator(locateTranslator(this.#options.translator), this.#job);
    this.#pipeline.translateTo(target);
    try {
      await this.#translator;
    } catch (error) {
      this.#pipeline.translateTo(null);
      this.#translator = null;
      throw error;
    }
  }

  /** Resolves when all that was pushed has been dealt with. */
  idle(): Promise<void> {
    return this.#pipeline.idle();
  }

  /** Captions what is left, unless `close` cuts that short. */
  async finish(): Promise<Summary> {
    await Promise.allSettled([this.ready]);
    this.#pipeline.flush();
    await this.#pipeline.idle();
    await this.close();
    return { engine: this.#facts, ...this.#pipeline.summary };
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([this.#engine, this.#translator].map(async (model) => (await model)?.close()));
  }

  /** Tells of a failure that no caller is waiting for, once. */
  report(error: unknown): void {
    const problem = anyProblem(error);
    if (this.#job.signal.aborted || this.#reported.has(problem.message)) return;
    this.#reported.add(problem.message);
    this.#emit({ type: 'problem', problem });
  }

  async #loadEngine(): Promise<Engine> {
    const model = this.#options.model ?? liveModel();
    const engine = await startEngine({ ...this.#options, model, isLive: true }, this.#job);
    const { device, paddingFrames } = engine;
    this.#facts = { model: storedName(model), device, paddingFrames, attention: 'fused multi-head' };
    this.#emit({ type: 'ready', engine: this.#facts });
    return engine;
  }

  /** Null when the model fails. A model that did not load has been reported by whoever started it. */
  async #ask<Model, Answer>(
    loading: Promise<Model> | null,
    use: (model: Model) => Promise<Answer>,
  ): Promise<Answer | null> {
    const model = await loading?.catch(() => null);
    try {
      return model ? await use(model) : null;
    } catch (error) {
      const { code, message } = anyProblem(error);
      if (code === 'worker-error' || code === 'worker-crashed') this.#emit({ type: 'note', note: message });
      else this.report(error);
      return null;
    }
  }
}
