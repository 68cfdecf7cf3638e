import { z } from 'zod';

const whole = z.int().nonnegative();

const wordSchema = z.object({
  text: z.string(),
  startMs: whole,
  endMs: whole,
  confidence: z.number().nullable(),
  attached: z.boolean(),
});

/** All that a person has decided about one take. An absent field leaves the matter to the models. */
export const decisionSchema = z.object({
  /** The line's key, or null for "not in the script". */
  lineKey: z.int().nullable().optional(),
  /** Replaces the transcript's words, whichever transcript is newest. Empty for a wordless take. */
  words: z.array(wordSchema).optional(),
  /** Replaces the automatic breaks. Only ever set together with `words`, which it indexes. */
  cues: z.array(z.object({ firstWord: whole, lastWord: whole, voice: whole.nullable() })).optional(),
  /** A name for each voice, by its number. */
  voiceNames: z.record(z.string(), z.string()).optional(),
  /** Flags that were answered with "keep what was heard". */
  kept: z.array(z.object({ reason: z.string(), startMs: z.number() })).optional(),
  /** Heard and accepted, against this wording of the line. Approving also fixes the line, words and cues. */
  approved: z.object({ lineText: z.string().nullable() }).optional(),
  /** Gives way to any other take of its line or version of its file. */
  alternate: z.literal(true).optional(),
  /** For a region: whether it stands, after a split, a join or a trim. */
  stands: z.boolean().optional(),
  /** For a region: whether it is set aside as a slate or chatter. */
  aside: z.boolean().optional(),
  /** To be recorded again, with a note for the actor. */
  pickup: z.string().optional(),
});

export type Decision = z.infer<typeof decisionSchema>;

/** What a person has decided about a line that has no take. */
export const lineDecisionSchema = z.object({ pickup: z.string().optional() });

export type LineDecision = z.infer<typeof lineDecisionSchema>;
