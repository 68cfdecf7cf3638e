import { z } from 'zod';

/** Above a treated room's tone, and below the quiet ends of words at a usual recording level. */
export const SPEECH_DB = -42;

export const speechDbSchema = z.number().min(-80).max(-10);

export const boothSettingsSchema = z.strictObject({
  /** Whisper for captions. Null picks one that keeps up on this device. */
  model: z.string().min(1).nullable().default(null),
  /** A GGUF file. Null is Qwen3-4B. */
  translator: z.string().min(1).nullable().default(null),
  /** In dBFS. A frame above it is speech. */
  speechDb: speechDbSchema.default(SPEECH_DB),
});
