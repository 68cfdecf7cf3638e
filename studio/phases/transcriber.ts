import { sum } from '../../core/hearing/linear.ts';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { shifted } from '../../core/regions/region.ts';
import { sourceKeyOf, type TakeRecord } from '../../core/takes/record.ts';
import { type Device, deviceName, MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { inTransaction } from '../../db/database.ts';
import { saveTakeProblem } from '../../db/takes.ts';
import { addTranscript, type Heard, loadHearings } from '../../db/transcripts.ts';
import type { Engine } from '../../native-models/engine.ts';
import type { ModelAudio } from '../audio/read.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { inLanes } from './lanes.ts';
import { readSpans, readTake } from './read-take.ts';
import { currentRecords, storedName } from './wanted.ts';

type Choice = { model: string; language: string | null };
export type OnHeard = (heard: Heard) => void;

/** No other take could succeed after one of these. */
const ENDS_THE_RUN = new Set(['worker-failed', 'database-unusable', 'shard-unwritable']);
/** 90 minutes, or 350 MB. A card keeps dozens of takes under way, and they may all be long. */
const MOST_SAMPLES_HELD = 90 * 60 * MODEL_SAMPLE_RATE_HZ;

/** The language of each take that has words, which helps to detect that of a short one. */
export const knownLanguages = (project: Project): string[] =>
  currentRecords(project).flatMap(({ hearing }) => (hearing?.words.length ? hearing.language : []));

/** Hears takes for one run. The model is loaded when the first needs it, and each transcript is committed at once. */
export class Transcriber {
  readonly problems: Problem[] = [];
  /** The source keys heard in this run. */
  readonly heard = new Set<string>();
  readonly #project: Project;
  readonly #choice: Choice;
  readonly #job: Job;
  readonly #onHeard: OnHeard | undefined;
  #engine: Engine | null = null;

  constructor(project: Project, choice: Choice, job: Job, onHeard?: OnHeard) {
    this.#project = project;
    this.#choice = choice;
    this.#job = job;
    this.#onHeard = onHeard;
  }

  /** Null when no model had to be loaded. */
  get ranOn(): { model: string; device: Device } | null {
    return this.#engine && { model: storedName(this.#choice.model), device: this.#engine.device };
  }

  /** Without a `phase`, it is called transcribing. */
  async hear(records: readonly TakeRecord[], phase?: string): Promise<void> {
    if (records.length === 0) return;
    const engine = await this.#load();
    const name = phase ?? `Transcribing with ${storedName(this.#choice.model)} on ${deviceName(engine.device)}`;
    let finished = 0;
    const partlyHeard = new Map<TakeRecord, number>();
    const report = (): void => {
      const done = finished + sum([...partlyHeard.values()]);
      this.#job.progress({ phase: name, done, total: records.length, unit: 'takes' });
    };
    report();

    await inLanes(
      this.#decode(records),
      { lanes: engine.concurrency, mostHeld: MOST_SAMPLES_HELD, sizeOf: ({ audio }) => audio?.samples.length ?? 0 },
      async ({ record, audio }) => {
        const onProgress = (share: number): void => {
          partlyHeard.set(record, share);
          report();
        };
        if (audio)
          await this.#transcribe(engine, record, audio, onProgress).catch((error: unknown) => this.fail(record, error));
        partlyHeard.delete(record);
        finished++;
        report();
      },
    );
  }

  /** Notes why a take cannot be heard, or throws if that is no fault of the take's. */
  fail(record: TakeRecord, error: unknown): void {
    this.#job.signal.throwIfAborted();
    this.#project.assertInPlace();
    const cause = problemOf(error, record.file);
    if (ENDS_THE_RUN.has(cause.code)) throw new StudioError(cause);
    const problem = cause.message.includes(record.file)
      ? cause
      : { ...cause, message: `${record.file}: ${cause.message}` };
    if (!this.problems.some(({ message }) => message === problem.message)) this.problems.push(problem);
    saveTakeProblem(this.#project.database, record.id, problem);
    this.#project.revise(({ id }) => (id === record.id ? { problem } : null));
  }

  async close(): Promise<void> {
    await this.#engine?.close();
  }

  async #load(): Promise<Engine> {
    if (this.#engine) return this.#engine;
    const { startEngine } = await import('../../native-models/engine.ts');
    this.#engine = await startEngine({ ...this.#choice, knownLanguages: knownLanguages(this.#project) }, this.#job);
    return this.#engine;
  }

  /** Null audio stands for a take that could not be read. */
  async *#decode(records: readonly TakeRecord[]): AsyncGenerator<{ record: TakeRecord; audio: ModelAudio | null }> {
    for (const waiting of Map.groupBy(records, (record) => record.region?.recordingId ?? -record.id).values()) {
      this.#job.signal.throwIfAborted();
      const [first] = waiting;
      if (!first) continue;
      try {
        const spans = waiting.flatMap((record) => record.region ?? []);
        const audios = first.region ? readSpans(this.#project, first, spans) : [await readTake(this.#project, first)];
        for await (const audio of audios) yield { record: waiting.shift() ?? first, audio };
      } catch (error) {
        for (const record of waiting) {
          this.fail(record, error);
          yield { record, audio: null };
        }
      }
    }
  }

  async #transcribe(
    engine: Engine,
    record: TakeRecord,
    { samples, ...format }: ModelAudio,
    onProgress: (share: number) => void,
  ): Promise<void> {
    const { database } = this.#project;
    const heard = await engine.transcribe(samples, onProgress);
    const startMs = record.region?.startMs ?? 0;
    const words = heard.words.map((word) => shifted(word, startMs));
    const doubts = heard.doubts.map((doubt) => shifted(doubt, startMs));
    const key = sourceKeyOf(record);
    const isSame = (other: TakeRecord): boolean => other.sourceHash === record.sourceHash && sourceKeyOf(other) === key;
    const source = { hash: key, ...format };
    const transcript = { ...heard, words, doubts };
    const model = storedName(this.#choice.model);
    const origin = { model, settings: engine.settings, heardAt: new Date().toISOString() };
    this.#onHeard?.({ source, transcript, origin });
    inTransaction(database, () => {
      addTranscript(database, source, transcript, origin);
      for (const other of this.#project.records)
        if (other.problem && isSame(other)) saveTakeProblem(database, other.id, null);
    });
    this.heard.add(key);
    const hearing = loadHearings(database, [key]).get(key) ?? null;
    this.#project.revise((other) => (isSame(other) ? { hearing, problem: null } : null));
  }
}
