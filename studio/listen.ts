import type { Span } from '../core/transcript.ts';
import { problemOf } from './problem-of.ts';
import type { Result, Studio } from './studio.ts';

/** Enough of a long recording on each side of a take to hear whether its cut is right, and to move the cut. */
const CONTEXT_MS = 1000;

export type Listening = {
  wav: Uint8Array;
  /** Where in the source the WAV starts. */
  startMs: number;
  /** The take's part of it, or null for all of it. */
  region: Span | null;
};

/** A take's decoded samples as a plain WAV. Asked for by id, so that a window can never name a path. */
export async function listenTo(studio: Studio, takeId: number): Promise<Result<Listening>> {
  try {
    const { readForListening } = await import('./audio/read.ts');
    const { project } = studio;
    const { take } = project.entry(takeId);
    const file = project.audioFile(take);
    if (take.recordingId === null)
      return { ok: true, value: { wav: await readForListening(file), startMs: 0, region: null } };
    const startMs = Math.max(0, take.startMs - CONTEXT_MS);
    const wav = await readForListening(file, { startMs, endMs: take.endMs + CONTEXT_MS });
    return { ok: true, value: { wav, startMs, region: { startMs: take.startMs, endMs: take.endMs } } };
  } catch (error) {
    return { ok: false, problem: problemOf(error) };
  }
}
