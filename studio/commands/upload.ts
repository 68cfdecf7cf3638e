import { z } from 'zod';
import { audioHashSchema, robloxIdSchema } from '../../core/upload/upload.ts';
import { command, jobCommand } from '../command.ts';
import type * as Desk from '../roblox/desk.ts';
import type { Grants } from '../roblox/open-cloud.ts';

/** Loaded on first use, so that no other command pays for the client. */
const desk = (): Promise<typeof Desk> => import('../roblox/desk.ts');

const ledgerSchema = z.enum(['live', 'rehearsal']);

const orderInput = z.object({
  /** The ledger of the plan that the user saw, so that a click meant for a rehearsal can never go to Roblox. */
  ledger: ledgerSchema,
  group: robloxIdSchema,
  audio: z.array(audioHashSchema),
  resend: z.array(audioHashSchema).default([]),
  generated: z.boolean().default(false),
  uploadsLeft: z.int().nonnegative().optional(),
});

const grantInput = z.object({
  experience: robloxIdSchema,
  assetIds: z.array(robloxIdSchema),
  confirmed: z.literal(true, 'a grant cannot be revoked, so it must be confirmed'),
});

export const uploadCommands = {
  /** Sends no audio, and changes neither the journal nor the modules. */
  uploadPlan: jobCommand(
    z.object({
      group: robloxIdSchema.optional(),
      fresh: z.boolean().default(false),
      generated: z.boolean().default(false),
    }),
    async (input, context): Promise<Desk.UploadPlan> => (await desk()).plan(input, context),
  ),

  upload: jobCommand(
    orderInput,
    async (input, context): Promise<Desk.UploadReport> => (await desk()).upload(input, context),
  ),

  /** Resumes open operations and reads moderation's verdicts. */
  checkUploads: jobCommand(
    z.object({}),
    async (_input, context): Promise<Desk.UploadReport> => (await desk()).check(context),
  ),

  adoptAsset: jobCommand(
    z.object({ takeId: z.int(), group: robloxIdSchema, assetId: robloxIdSchema }),
    async (input, context): Promise<Desk.UploadReport> => (await desk()).adopt(input, context),
  ),

  grantAssets: jobCommand(grantInput, async (input, context): Promise<Grants> => (await desk()).grant(input, context)),

  saveKey: command(z.object({ key: z.string().trim().min(1) }), async ({ key }, { studio, job }): Promise<void> => {
    await (await desk()).accessOf(studio).saveKey(key, job.signal);
  }),

  forgetKey: command(
    z.object({}),
    async (_input, { studio }): Promise<void> => (await desk()).accessOf(studio).forgetKey(),
  ),

  /** Points the studio at a rehearsal server of its own, or back at Roblox. */
  setRehearsing: command(
    z.object({ on: z.boolean() }),
    async ({ on }, context): Promise<void> => (await desk()).rehearse(on, context),
  ),

  forgetRehearsal: command(z.object({}), async (_input, { project }): Promise<void> => {
    (await import('../roblox/journal.ts')).forgetRehearsal(project);
  }),
};
