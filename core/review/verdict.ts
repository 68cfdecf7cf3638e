/** Decides whether the model misheard a word or the actor changed it. */
import { weighWording } from '../hearing/weigh-wording.ts';
import { type Span, textOf, type Word } from '../transcript.ts';

export const TUNE = { surprise: 3, sound: 1, omitted: 0, threshold: 0 };

const logOdds = (chance: number): number => Math.log(Math.max(chance, 1e-4) / Math.max(1 - chance, 1e-4));

export function isMisheard(
  heard: readonly Word[],
  scriptText: string,
  span: Span,
  acoustics: Uint8Array | null,
): boolean {
  const sound = weighWording(acoustics, span, textOf(heard), scriptText);
  const fromSound = sound === null ? 0 : TUNE.sound * logOdds(sound);
  if (heard.length === 0) return fromSound + TUNE.omitted > 0;
  const confidence = Math.min(...heard.map((word) => word.confidence ?? 1));
  return fromSound - logOdds(confidence) + TUNE.surprise > 0;
}
