import { z } from 'zod';
import { languageCode } from '../../core/transcript.ts';
import { castingSchema, voiceSettingsSchema } from '../../core/voice/settings.ts';
import { EXPORT_FORMATS, VOICE_STEPS } from '../../core/voice/steps.ts';
import { command, jobCommand } from '../command.ts';
import type { Handoff } from '../handoff/write-folder.ts';
import type * as Bench from '../voice/audition.ts';
import type * as Run from '../voice/run.ts';
import type * as Sheet from '../voice/sheet.ts';

/** Loaded on first use, so that no other command pays for them. */
const run = (): Promise<typeof Run> => import('../voice/run.ts');
const sheet = (): Promise<typeof Sheet> => import('../voice/sheet.ts');
const bench = (): Promise<typeof Bench> => import('../voice/audition.ts');

const name = z.string().min(1);

const voiceInput = z.object({
  steps: z.array(z.enum(VOICE_STEPS)).default([...VOICE_STEPS]),
  model: name.optional(),
  again: z.boolean().default(false),
});

const auditionInput = z
  .object({
    speaker: z.string(),
    language: name.overwrite(languageCode).default('en'),
    voices: z.array(name).min(1).optional(),
    clone: name.optional(),
    permission: z.boolean().default(false),
    paragraphs: z.int().min(1).max(200).default(16),
    model: name.optional(),
  })
  .refine(({ clone, permission }) => !clone || permission, "cloning needs the actor's permission");

export const voiceCommands = {
  voice: jobCommand(
    voiceInput,
    async (input, { project, job }): Promise<Run.VoiceReport> => (await run()).runVoice(project, input, job),
  ),

  voiceSheet: command(
    z.object({}),
    async (_input, { project }): Promise<Sheet.VoiceSheet> => (await sheet()).voiceSheet(project),
  ),

  voiceLine: command(
    z.object({ lineKey: z.int() }),
    async ({ lineKey }, { project }): Promise<Sheet.SheetPiece[]> => (await sheet()).voiceLine(project, lineKey),
  ),

  chooseVoiceTake: jobCommand(
    z.object({ piece: name, take: name.nullable() }),
    async ({ piece, take }, { project, job }): Promise<void> => (await run()).chooseTake(project, piece, take, job),
  ),

  castVoice: command(castingSchema, async (casting, { project }): Promise<void> => {
    (await run()).castVoice(project, casting);
  }),

  saveLexicon: command(voiceSettingsSchema.pick({ lexicon: true }), async (changes, { project }): Promise<void> => {
    (await run()).editVoiceSettings(project, 'Lexicon', changes);
  }),

  saveVoiceRules: command(
    voiceSettingsSchema.omit({ cast: true, lexicon: true, chosen: true }),
    async (changes, { project }): Promise<void> => {
      (await run()).editVoiceSettings(project, 'Voice rules', changes);
    },
  ),

  voiceReferences: command(
    z.object({ speaker: z.string() }),
    async ({ speaker }, { project }): Promise<string[]> => (await bench()).referencesFor(project, speaker),
  ),

  audition: jobCommand(
    auditionInput,
    async (input, { project, job }): Promise<Bench.Audition> => (await bench()).audition(project, input, job),
  ),

  compareVoiceRuns: command(
    z.object({ earlier: z.int().optional(), later: z.int().optional() }),
    async (input, { project, job }): Promise<Run.ComparedRuns> => (await run()).compareVoiceRuns(project, input, job),
  ),

  exportVoice: jobCommand(
    z.object({ format: z.enum(EXPORT_FORMATS) }),
    async ({ format }, { project, job }): Promise<Handoff> =>
      (await import('../voice/export.ts')).exportVoice(project, format, job),
  ),

  installMos: command(
    z.object({ file: name }),
    async ({ file }): Promise<void> => (await import('../../native-models/voice/mos-file.ts')).installMos(file),
  ),
};
