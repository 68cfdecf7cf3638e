import type { Cue } from './cue.ts';
import type { Word } from './transcript.ts';

/** All that a person has decided about one take. An absent field leaves the matter to the models. */
export type Decision = {
  /** The line's key, or null for "not in the script". */
  lineKey?: number | null;
  /** Replaces the transcript's words, whichever transcript is newest. Empty for a wordless take. */
  words?: Word[];
  /** Replaces the automatic breaks. Only ever set together with `words`, which it indexes. */
  cues?: Cue[];
  /** A name for each voice, by its number. */
  voiceNames?: Record<string, string>;
  /** Heard and accepted, against this wording of the line. Approving also fixes the line, words and cues. */
  approved?: { lineText: string | null };
  /** Preferred among the takes of its line. */
  chosen?: true;
  /** To be recorded again, with a note for the actor. */
  pickup?: string;
};
