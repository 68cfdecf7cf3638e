import type { MatchDoubt } from './match.ts';
import type { SoundDoubt, Span } from './transcript.ts';

export type FlagReason =
  | MatchDoubt
  | SoundDoubt['reason']
  | 'changed-negation'
  | 'changed-number'
  | 'changed-name'
  /** Differs from the script, and the sound suggests that the script is right. */
  | 'misheard'
  /** Differs from the script, and the sound suggests that the actor said so. */
  | 'improvised'
  | 'low-confidence'
  | 'clipping'
  /** The sound starts or ends abruptly. */
  | 'cut-off'
  | 'dead-channel'
  /** Far from that of the actor's other takes. */
  | 'loudness'
  /** The take holds its line more than once, or a false start. */
  | 'repeated-read'
  /** The file's name points to another line than the one that it reads. */
  | 'misnamed'
  /** No generated take of a piece passed its checks. */
  | 'weak-piece'
  /** A newer version of a file whose older version is approved. */
  | 'retake'
  /** The line was reworded after the take was recorded or approved. */
  | 'line-changed';

/** One reason to listen to a take. */
export type Flag = Span & {
  reason: FlagReason;
  /** The words concerned, inclusive. Both are null when no heard word is, as for sound without words. */
  firstWord: number | null;
  lastWord: number | null;
  /** One sentence for the person, such as `Heard "can" where the script has "can't".` */
  detail: string;
};
