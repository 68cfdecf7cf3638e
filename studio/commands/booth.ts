import { resolve } from 'node:path';
import { z } from 'zod';
import type { Summary } from '../../core/booth/metrics.ts';
import { SPEECH_DB, speechDbSchema } from '../../core/booth/settings.ts';
import { targetSchema } from '../../core/booth/translation.ts';
import type { Translation } from '../../core/export/localization.ts';
import { StudioError } from '../../core/problem.ts';
import { inTransaction } from '../../db/database.ts';
import { discardMachineTranslations, loadTranslations, saveTranslation } from '../../db/translations.ts';
import { fetchTranslator, locateTranslator, type TranslatorModel } from '../../native-models/translator/model.ts';
import type { Booth, Recorded } from '../booth/booth.ts';
import type { SoundStream } from '../booth/caption-stream.ts';
import { subtitlesFor, type TranslateReport, translateSubtitles, translatorOf } from '../booth/subtitles.ts';
import { command, jobCommand } from '../command.ts';
import { resolveModel } from '../phases/wanted.ts';
import type { Project } from '../project/project.ts';
import type { Studio } from '../studio.ts';

export type TranslationRow = { key: string; original: string; note: string; translation: Translation | null };

/** The window numbers its recordings, so that nothing from an earlier one is taken for the present one's. */
const runInput = z.object({ run: z.int() });
const languageInput = z.object({ language: targetSchema });
const name = z.string().min(1).nullable().default(null);
const time = z.int().nonnegative();

/** Each project's latest recording. It is kept after its stop, when a read can still be starred. */
const booths = new WeakMap<Project, { run: number; booth: Promise<Booth | undefined> }>();

/** Callers are served in their order, so blocks that come while the Booth's code is loading keep theirs. */
function boothOf({ session }: Studio, run: number): Promise<Booth | undefined> | undefined {
  const latest = session && booths.get(session.project);
  return latest?.run === run ? latest.booth : undefined;
}

export const boothCommands = {
  /** Lasts until it is stopped. Cancelling it, or closing the project, keeps the recording too. */
  record: jobCommand(
    runInput.extend({
      sampleRateHz: z.int().min(4000).max(384_000),
      channels: z.int().min(1).max(32),
      scope: z.string().nullable(),
      target: targetSchema.nullable(),
    }),
    async ({ run, ...options }, { studio, project, job }): Promise<Recorded> => {
      const starting = import('../booth/booth.ts').then(
        ({ Booth }) => new Booth(project, options, job, (event) => studio.emit('event', { type: 'booth', run, event })),
      );
      booths.set(project, { run, booth: starting.catch(() => undefined) });
      return (await starting).ended;
    },
  ),

  recordBlock: {
    ...command(
      runInput.extend({
        block: z
          .array(z.instanceof(Float32Array))
          .refine((block) => block.every(({ length }) => length === block[0]?.length), 'its channels differ in length'),
      }),
      async ({ run, block }, { studio }): Promise<void> => (await boothOf(studio, run))?.push(block),
    ),
    isQuiet: true as const,
  },

  stopRecording: command(runInput, async ({ run }, { studio }): Promise<void> => (await boothOf(studio, run))?.stop()),

  translateCaptions: command(
    runInput.extend({ target: targetSchema.nullable() }),
    async ({ run, target }, { studio }): Promise<void> => (await boothOf(studio, run))?.translateTo(target),
  ),

  starRead: command(
    runInput.extend({ startMs: time, endMs: time, starred: z.boolean() }).refine((read) => read.endMs > read.startMs),
    async ({ run, starred, ...read }, { studio }): Promise<void> => {
      const booth = await boothOf(studio, run);
      const message = 'That read is from an earlier recording.';
      if (!booth) throw new StudioError({ code: 'recording-over', message, fix: 'Choose its take in Review.' });
      booth.star(read, starred);
    },
  ),

  /** For a window that has just opened the project. A command line could take a window's recording for a crashed one. */
  recoverRecordings: jobCommand(z.object({}), async (_input, { studio: { project } }): Promise<string[]> => {
    const { recoverRecordings } = await import('../booth/recording.ts');
    return booths.has(project) ? [] : recoverRecordings(project);
  }),

  /** Takes a stream and not a path, so that a window can never have a file read for it. */
  captionStream: jobCommand(
    z.object({
      stream: z.custom<SoundStream>((stream) => typeof (stream as SoundStream | null)?.blocks === 'function'),
      model: name,
      language: name,
      translator: name,
      target: targetSchema.nullable().default(null),
      speechDb: speechDbSchema.default(SPEECH_DB),
      isLive: z.boolean(),
    }),
    async ({ stream, model, ...options }, { studio, job }): Promise<Summary> => {
      const { captionStream } = await import('../booth/caption-stream.ts');
      return captionStream(stream, { ...options, model: model && resolveModel(model, '.') }, job, (event) =>
        studio.emit('event', { type: 'booth', run: 0, event }),
      );
    },
  ),

  translatorFacts: command(z.object({}), (_input, { project }): TranslatorModel & { languages: string[] } => {
    return { ...locateTranslator(translatorOf(project)), languages: [...loadTranslations(project.database).keys()] };
  }),

  fetchTranslator: jobCommand(z.object({}), (_input, { project, job }): Promise<void> => {
    return fetchTranslator(locateTranslator(translatorOf(project)), job);
  }),

  translateSubtitles: jobCommand(
    z.object({ targets: z.array(targetSchema).min(1), translator: name }),
    ({ targets, translator }, { project, job }): Promise<TranslateReport> =>
      translateSubtitles(
        project,
        { targets, translator: translator ? resolve(translator) : translatorOf(project) },
        job,
      ),
  ),

  translations: command(languageInput, ({ language }, { project }): { language: string; rows: TranslationRow[] } => {
    const known = loadTranslations(project.database).get(language);
    const rows = subtitlesFor(project, language).map(({ key, text, note }) => {
      return { key, original: text, note, translation: known?.get(text) ?? null };
    });
    return { language, rows };
  }),

  /** Each names the text that the person saw or typed, so nothing else is ever approved. */
  saveTranslations: command(
    languageInput.extend({
      rows: z.array(z.object({ original: z.string(), text: z.string().trim().min(1), approved: z.boolean() })),
    }),
    ({ language, rows }, { project }): void => {
      const { database } = project;
      inTransaction(database, () => {
        for (const row of rows) saveTranslation(database, language, row.original, row);
      });
      project.emit('change');
    },
  ),

  discardTranslations: command(languageInput, ({ language }, { project }): number => {
    const count = discardMachineTranslations(project.database, language);
    project.emit('change');
    return count;
  }),
};
