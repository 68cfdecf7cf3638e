import type { Span } from './transcript.ts';

/** One on-screen line of a cutscene or monologue. "Line" is kept for the script's lines. */
export type Cue = {
  /** Inclusive. A take's cues cover all its words, in order. */
  firstWord: number;
  lastWord: number;
  /** The voice, counted from 0 in order of first speaking, or null when voices were not told apart. */
  voice: number | null;
};

/** A stretch of one voice, as found from the audio. */
export type Turn = Span & { voice: number };
