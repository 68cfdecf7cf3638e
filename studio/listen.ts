import { problemOf } from './problem-of.ts';
import type { Result, Studio } from './studio.ts';

/** A take's decoded samples as a plain WAV. Asked for by id, so that a window can never name a path. */
export async function listenTo(studio: Studio, takeId: number): Promise<Result<Uint8Array>> {
  try {
    const { readForListening } = await import('./audio/read.ts');
    const { project } = studio;
    return { ok: true, value: await readForListening(project.audioFile(project.entry(takeId).take)) };
  } catch (error) {
    return { ok: false, problem: problemOf(error) };
  }
}
