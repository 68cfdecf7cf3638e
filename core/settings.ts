import { z } from 'zod';
import { boothSettingsSchema } from './booth/settings.ts';
import { NO_MAPPING, scriptMappingSchema } from './script/mapping.ts';
import { TAKE_KINDS } from './take.ts';
import { voiceSettingsSchema } from './voice/settings.ts';

const score = z.number().min(0).max(100);

/** A null scope is the whole script; an absent one is guessed from the folder's name. */
const folderTieSchema = z.strictObject({
  scope: z.string().nullable().optional(),
  kind: z.enum(TAKE_KINDS).optional(),
});

/** `wordclock.json`. Strict, so that a misspelt name is reported rather than ignored. */
export const settingsSchema = z.strictObject({
  script: z.string().min(1).nullable().default(null),
  scriptMapping: scriptMappingSchema.default(NO_MAPPING),
  /** Null picks by device, and leaves takes alone that another model has transcribed. */
  model: z.string().min(1).nullable().default(null),
  /** Null detects it. */
  language: z.string().min(1).nullable().default(null),
  minScore: score.default(80),
  minMargin: score.default(8),
  minConfidence: z.number().min(0).max(1).default(0.6),
  folders: z.record(z.string(), folderTieSchema).default({}),
  /** The Roblox group that owns uploads. */
  group: z.string().regex(/^\d+$/).nullable().default(null),
  booth: boothSettingsSchema.prefault({}),
  voice: voiceSettingsSchema.prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;
export type FolderTie = z.infer<typeof folderTieSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** The settings in `after` that differ from `before`. */
export function changedSettings(before: Settings, after: Settings): Partial<Settings> {
  const old: Record<string, unknown> = before;
  return Object.fromEntries(
    Object.entries(after).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])),
  );
}
