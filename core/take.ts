import type { Cue } from './cue.ts';
import type { Decision } from './decision.ts';
import type { Flag } from './flag.ts';
import type { Line } from './line.ts';
import type { Match } from './match.ts';
import type { Span, Word } from './transcript.ts';

export const TAKE_KINDS = ['bark', 'cutscene', 'monologue'] as const;
export type TakeKind = (typeof TAKE_KINDS)[number];

/** `auto` and `heard` are the settled states: accepted automatically, and by a person. */
export type ReviewState = 'untranscribed' | 'doubtful' | 'pickup' | 'auto' | 'heard';

/**
 * `chosen`: the take that the game plays for its line, or a take that has no line. `alternate`: a further read.
 * `superseded`: another version of the same file is in use, so this one is neither exported nor uploaded.
 */
export type TakeRole = 'chosen' | 'alternate' | 'superseded';

/** A take as it stands, with every decision applied. The span is its region of the source. */
export type Take = Span & {
  id: number;
  /** Relative to the project, with forward slashes. */
  file: string;
  /** The file without version and extension (`boat/3` for `boat/3 (v2).wav`): what stays the same in a retake. */
  slot: string;
  /** SHA-256 of the source's bytes, in hex. */
  sourceHash: string;
  /** For a region of a long recording, the id that its whole file has. Null when the take is the whole file. */
  recordingId: number | null;
  /** A slate, a false start or chatter. Its role is `superseded`. */
  aside: boolean;
  /** By the director, in the Booth. */
  starred: boolean;
  /** Made by a synthetic voice. It gives way to any recording of its line. */
  generated: boolean;
  /** Null until it is transcribed, and for silence. */
  loudnessDb: number | null;
  kind: TakeKind;
  /** The section it is matched against, or null for the whole script. */
  scope: string | null;
  language: string | null;
  words: Word[];
  /** Empty for a bark. */
  cues: Cue[];
  match: Match;
  /** The line that `match` names, if any. */
  line: Line | null;
  role: TakeRole;
  /** Worst first. */
  flags: Flag[];
  review: ReviewState;
  decision: Decision;
};

export const isSettled = (take: Pick<Take, 'review'>): boolean => take.review === 'auto' || take.review === 'heard';
