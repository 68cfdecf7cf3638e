import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import { sightOf } from '../../core/takes/summary.ts';
import type { Project } from '../project/project.ts';

/** A take, as it was on screen when the person acted. */
export const seenInput = z.object({ takeId: z.int(), sight: z.string() });

/** Refuses when a new transcript or script has arrived meanwhile: the edit would land on words nobody saw. */
export function seenTake(project: Project, { takeId, sight }: z.infer<typeof seenInput>): Take {
  const { take } = project.entry(takeId);
  if (take.review === 'untranscribed') {
    throw new StudioError({
      code: 'take-untranscribed',
      message: `${take.file} has not been transcribed.`,
      fix: 'Transcribe it first.',
    });
  }
  if (sightOf(take) === sight) return take;
  throw new StudioError({
    code: 'take-changed',
    message: `The words or the line of ${take.file} have just changed, so nothing was saved.`,
    fix: 'Look at it again, then repeat the edit.',
  });
}
