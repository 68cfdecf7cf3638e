import type { Line } from '../line.ts';
import type { Take, TakeKind } from '../take.ts';
import type { Caption } from '../timing/captions.ts';

/** A take on its way out, with what every format needs. */
export type ExportedTake = {
  take: Take;
  name: string;
  /** `rbxassetid://…`, or empty until the take is uploaded. */
  audio: string;
  captions: Caption[];
};

export const KIND_FOLDERS: Record<TakeKind, string> = { bark: 'Barks', cutscene: 'Cutscenes', monologue: 'Monologues' };

/** A match under review is only a suggestion, and must not reach a game as that line. */
export function confirmedLine({ match, line }: Take): Line | null {
  return match.state === 'auto' || match.state === 'manual' ? line : null;
}
