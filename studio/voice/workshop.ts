import pLimit from 'p-limit';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { textOf } from '../../core/transcript.ts';
import { recordingsByActor } from '../../core/voice/actors.ts';
import { partName } from '../../core/voice/cast.ts';
import { speedOfSeed } from '../../core/voice/judge.ts';
import { meanPrint } from '../../core/voice/voice-print.ts';
import { loadActor, saveActor, saveCheck } from '../../db/voice.ts';
import { startVoiceMeter } from '../../native-models/voice/meter.ts';
import { installedMos } from '../../native-models/voice/mos-file.ts';
import { startSynthesiser } from '../../native-models/voice/synthesiser.ts';
import { readMono } from '../audio/mono.ts';
import { readTake } from '../phases/read-take.ts';
import { storedName } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { type Checker, startChecker } from './checker.ts';
import { digest, type VoicedPiece } from './plan.ts';
import { Shelf } from './shelf.ts';

/** A mean of more changes little. */
const MOST_RECORDINGS = 12;
const LONGEST_RECORDING_MS = 60_000;
/** No other take could succeed after one of these. */
const ENDS_THE_BATCH = new Set(['worker-failed', 'database-unusable', 'espeak-missing']);

/** The steps that need models, for one run. Each result is stored at once, so a run that is killed loses only what was in flight. */
export class Workshop {
  readonly problems: Problem[] = [];
  rendered = 0;
  checked = 0;
  readonly #project: Project;
  readonly #model: string;
  readonly #job: Job;
  #checker: { language: string; checker: Checker } | null = null;

  constructor(project: Project, model: string, job: Job) {
    this.#project = project;
    this.#model = model;
    this.#job = job;
  }

  /** Takes the mean voice print of each actor whose recordings have changed. */
  async measureActors(actors: Iterable<string>): Promise<void> {
    const { database, takes } = this.#project;
    const byActor = recordingsByActor(takes);
    const due = [...new Set(actors)].flatMap((actor) => {
      const recordings = (byActor.get(actor) ?? [])
        .filter(({ startMs, endMs }) => endMs - startMs <= LONGEST_RECORDING_MS)
        .sort((a, b) => textOf(b.words).length - textOf(a.words).length)
        .slice(0, MOST_RECORDINGS);
      const basis = digest(recordings.map(({ sourceHash, startMs, endMs }) => [sourceHash, startMs, endMs]));
      return recordings.length > 0 && loadActor(database, actor)?.basis !== basis ? { actor, basis, recordings } : [];
    });
    if (due.length === 0) return;
    const meter = await startVoiceMeter(this.#job);
    try {
      for (const { actor, basis, recordings } of due) {
        const prints: Float32Array[] = [];
        await this.#each(
          'Measuring recordings',
          recordings,
          2,
          (take) => take.file,
          async ({ id }) => {
            prints.push(
              (await meter.measure((await readTake(this.#project, this.#project.entry(id).record)).samples)).print,
            );
          },
        );
        const print = meanPrint(prints);
        if (print) saveActor(database, actor, basis, print);
      }
    } finally {
      await meter.close();
    }
  }

  /** Brings each piece up to this many seeds. */
  async render(pieces: readonly VoicedPiece[], seeds: number): Promise<void> {
    const project = this.#project;
    const shelf = new Shelf(project);
    const due = pieces.flatMap((piece) => {
      shelf.forgetLost(piece);
      const known = new Set(shelf.takesOf(piece).map(({ seed }) => seed));
      const earlier = shelf.judged(piece);
      return Array.from({ length: seeds }, (_, at) => at + 1)
        .filter((seed) => !known.has(seed))
        .map((seed) => ({ piece, seed, speed: speedOfSeed(seed, earlier, piece.voice.casting.speed) }));
    });
    for (const [{ casting, reference }, orders] of Map.groupBy(due, ({ piece }) => piece.voice)) {
      await this.#attempt(async () => {
        const recording = reference && {
          ...(await readMono(project.audioFile(reference.take), reference)),
          text: reference.text,
        };
        const synthesiser = await startSynthesiser(casting, recording, project.folder, this.#job);
        await this.#each(
          `Voicing ${partName(casting)}`,
          orders,
          synthesiser.concurrency,
          lineName,
          async ({ piece, seed, speed }) => {
            await shelf.add(piece, seed, await synthesiser.render(piece.words, speed));
            this.rendered++;
          },
        ).finally(synthesiser.close);
      });
    }
  }

  /** Checks the takes that these models have not. */
  async check(pieces: readonly VoicedPiece[]): Promise<void> {
    const shelf = new Shelf(this.#project);
    const checkedBy = `${storedName(this.#model)}${installedMos() ? ', DNSMOS' : ''}`;
    const due = pieces.flatMap((piece) =>
      shelf
        .takesOf(piece)
        .filter((take) => take.checkedBy !== checkedBy)
        .map((take) => ({ piece, take })),
    );
    for (const [language, orders] of Map.groupBy(due, ({ piece }) => piece.voice.casting.language)) {
      await this.#attempt(async () => {
        const checker = await this.#checkerFor(language);
        await this.#each(
          `Checking with ${storedName(this.#model)}`,
          orders,
          checker.concurrency,
          lineName,
          async ({ piece, take }) => {
            const meant = piece.words.map(({ text }) => text);
            const { check, print } = await checker.check(
              { ...(await shelf.soundOf(take)), ipa: take.spoken.ipa },
              meant,
            );
            saveCheck(this.#project.database, take.id, checkedBy, check, print);
            this.checked++;
          },
        );
      });
    }
  }

  async close(): Promise<void> {
    await this.#checker?.checker.close();
    this.#checker = null;
  }

  async #checkerFor(language: string): Promise<Checker> {
    if (this.#checker?.language !== language) await this.close();
    this.#checker ??= { language, checker: await startChecker(this.#model, language, this.#job) };
    return this.#checker.checker;
  }

  #note(problem: Problem): void {
    if (!this.problems.some(({ message }) => message === problem.message)) this.problems.push(problem);
  }

  /** One voice or language that cannot be had does not stop the others. */
  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#job.signal.throwIfAborted();
      this.#note(problemOf(error));
    }
  }

  /** All have ended before an error is passed on, or they would write to a closed project. */
  async #each<Item>(
    phase: string,
    items: readonly Item[],
    concurrency: number,
    nameOf: (item: Item) => string,
    work: (item: Item) => Promise<void>,
  ): Promise<void> {
    let done = 0;
    const fatal: unknown[] = [];
    const report = (): void => this.#job.progress({ phase, done: done++, total: items.length, unit: 'takes' });
    report();
    await pLimit(concurrency).map(items, async (item) => {
      if (fatal.length > 0 || this.#job.signal.aborted) return;
      try {
        await work(item);
      } catch (error) {
        if (this.#job.signal.aborted) return;
        const problem = problemOf(error);
        if (ENDS_THE_BATCH.has(problem.code)) fatal.push(error);
        else this.#note({ ...problem, message: `${nameOf(item)}: ${problem.message}` });
      }
      report();
    });
    this.#job.signal.throwIfAborted();
    if (fatal.length > 0) throw fatal[0];
  }
}

const lineName = ({ piece }: { piece: VoicedPiece }): string => `Line ${piece.line.id}`;
