import { StudioError } from '../../core/problem.ts';
import { hashOfVoiceTake } from '../../db/voice.ts';
import { readForListening } from '../audio/read.ts';
import { problemOf } from '../problem-of.ts';
import type { Result, Studio } from '../studio.ts';
import { shelfFile } from './shelf.ts';

/** One rendering of a piece, as a WAV. Asked for by id, so that a window can never name a path. */
export async function listenToSeed(studio: Studio, id: number): Promise<Result<Uint8Array>> {
  try {
    const { project } = studio;
    const hash = hashOfVoiceTake(project.database, id);
    if (!hash)
      throw new StudioError({ code: 'take-gone', message: 'That take has been deleted.', fix: 'Generate again.' });
    return { ok: true, value: await readForListening(shelfFile(project, hash)) };
  } catch (error) {
    return { ok: false, problem: problemOf(error) };
  }
}
