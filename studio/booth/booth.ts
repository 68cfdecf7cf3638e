import { createWriteStream, type WriteStream } from 'node:fs';
import type { BoothEvent, Caption } from '../../core/booth/events.ts';
import { logLinesOf } from '../../core/booth/log.ts';
import { lastRead, MOST_CHUNKS_IN_READ } from '../../core/booth/reads.ts';
import { recordingStem } from '../../core/booth/recording-name.ts';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { folderOf } from '../../core/takes/placement.ts';
import type { Span } from '../../core/transcript.ts';
import { saveStar } from '../../db/stars.ts';
import type { Block } from '../audio/formats/format.ts';
import { knownLanguages } from '../phases/transcriber.ts';
import { resolveModel, wantedBy } from '../phases/wanted.ts';
import { problemOf } from '../problem-of.ts';
import { STORE_FOLDER } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { LiveCaptions } from './live-captions.ts';
import { pathToCreate, Recording, type SoundFormat } from './recording.ts';
import { translatorOf } from './subtitles.ts';

export type BoothOptions = SoundFormat & { scope: string | null; target: string | null };

/** `problem` is what stopped the recording, if the director did not. `file` is null if no sound came. */
export type Recorded = { file: string | null; problem: Problem | null };

/** After a stop, the last captions are waited for this long. The recording is in the project by then. */
const LAST_CAPTIONS_MS = 5000;

/** Local time, as `2027-01-05T14:30:05.000`. */
function localTime(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

/** One recording, with its captions and reads. Sound is on disk before captioning sees it. */
export class Booth {
  /** Settles when the recording is in the project and the models have stopped. Cancelling the job stops it too. */
  readonly ended: Promise<Recorded>;
  readonly project: Project;
  readonly #recording: Recording;
  readonly #captions: LiveCaptions;
  readonly #channels: number;
  readonly #log: WriteStream;
  readonly #emit: (event: BoothEvent) => void;
  readonly #stopped = Promise.withResolvers<Problem | null>();
  #isRecording = true;
  #finals: Caption[] = [];

  constructor(
    project: Project,
    { scope, target, ...format }: BoothOptions,
    job: Job,
    emit: (event: BoothEvent) => void,
  ) {
    job.signal.throwIfAborted();
    const { model, speechDb } = project.settings.booth;
    const stem = recordingStem(scope, localTime());
    const logPath = pathToCreate(project.folder, `${STORE_FOLDER}/logs/booth-${stem.split('/').at(-1)}.log`);
    const options = {
      ...format,
      model: model && resolveModel(model, project.folder),
      translator: translatorOf(project),
      language: wantedBy(project).language,
      knownLanguages: knownLanguages(project),
      speechDb,
      isLive: true,
    };
    this.project = project;
    this.#channels = format.channels;
    this.#emit = emit;
    this.#recording = new Recording(project, stem, format);
    this.#captions = new LiveCaptions(options, job, (event) => this.#guard(() => this.#follow(event)));
    const report = (error: unknown): void => this.#captions.report(error);
    this.#log = createWriteStream(logPath, { flags: 'a' }).on('error', report);
    this.#captions.ready.catch(report);
    this.translateTo(target).catch(report);
    job.signal.addEventListener('abort', () => this.stop());
    this.ended = this.#stopped.promise.then((problem) => this.#end(problem));
  }

  /** Sound that comes after a stop is ignored. */
  push(block: Block): void {
    if (!this.#isRecording) return;
    const arrivedAtMs = performance.now();
    try {
      if (block.length !== this.#channels) throw formatChanged(this.#recording.file);
      this.#recording.append(block);
    } catch (error) {
      this.stop(problemOf(error, this.#recording.file));
      return;
    }
    this.#guard(() => this.#captions.push(block, arrivedAtMs));
  }

  async translateTo(target: string | null): Promise<void> {
    if (this.#isRecording) await this.#captions.translateTo(target);
  }

  /** Also after the stop. */
  star(read: Span, starred: boolean): void {
    saveStar(this.project.database, this.#recording, read, starred);
    if (this.#recording.sourceHash !== null) this.project.reload();
  }

  stop(problem: Problem | null = null): void {
    this.#isRecording = false;
    this.#stopped.resolve(problem);
  }

  async #end(problem: Problem | null): Promise<Recorded> {
    const impatience = setTimeout(() => void this.#captions.close(), LAST_CAPTIONS_MS);
    const captioned = this.#captions.finish().then(
      (summary) => this.#follow({ type: 'summary', summary }),
      (error: unknown) => this.#captions.report(error),
    );
    try {
      return { file: await this.#recording.finish(), problem };
    } finally {
      await captioned;
      clearTimeout(impatience);
      await new Promise((resolve) => this.#log.end(resolve));
    }
  }

  #follow(event: BoothEvent): void {
    for (const line of logLinesOf(event)) this.#log.write(`${localTime()} ${line}\n`);
    this.#emit(event);
    if (event.type === 'missed') this.#finals = [];
    if (event.type !== 'final') return;
    this.#finals = [...this.#finals, event].slice(-MOST_CHUNKS_IN_READ);
    const { lines } = this.project.derivation.place(folderOf(this.#recording.file));
    const read = lastRead(this.#finals, lines, this.project.settings);
    if (read) this.#emit({ type: 'read', read });
  }

  #guard(captioning: () => void): void {
    try {
      captioning();
    } catch (error) {
      this.#captions.report(error);
    }
  }
}

const formatChanged = (file: string): StudioError =>
  new StudioError({
    code: 'input-changed',
    message: `The input changed its channels, so ${file} has been stopped.`,
    fix: 'Start another recording.',
  });
