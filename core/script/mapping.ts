import { z } from 'zod';

export const ROLES = ['text', 'id', 'scope', 'speaker', 'direction', 'language'] as const;
export type Role = (typeof ROLES)[number];

/** What a person has settled about reading the script. Columns go by name, so that they can be moved. */
export const scriptMappingSchema = z.strictObject({
  /** A column's header (or "Column C" where there is none), or null for no column. An absent role is guessed. */
  columns: z.partialRecord(z.enum(ROLES), z.string().min(1).nullable()).default({}),
  skipTabs: z.array(z.string()).default([]),
});

export type ScriptMapping = z.infer<typeof scriptMappingSchema>;
export type ChosenColumns = ScriptMapping['columns'];

export const NO_MAPPING: ScriptMapping = { columns: {}, skipTabs: [] };
