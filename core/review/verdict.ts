import { weighWording } from '../hearing/weigh-wording.ts';
import { type Span, textOf, type Word } from '../transcript.ts';

/**
 * Log odds that a difference from the script is a mishearing, before the sound and the model's confidence are counted.
 * They lean that way, because a needless listen costs seconds and a missed word ships. Each was set on acted speech to
 * catch about nine mishearings in ten; where the sound has no say, that means any word under 0.95.
 */
const LEANING = { withSound: 5.5, withoutSound: 3, omitted: 1.5 };

const logOdds = (chance: number): number => Math.log(Math.max(chance, 1e-4) / Math.max(1 - chance, 1e-4));

/** Whether the model probably misheard the script's words, as against the actor having changed them. */
export function isMisheard(
  heard: readonly Word[],
  scriptText: string,
  span: Span,
  acoustics: Uint8Array | null,
): boolean {
  const sound = weighWording(acoustics, span, textOf(heard), scriptText);
  // With no sound to go by, nothing shows that missing words were not said.
  if (heard.length === 0) return sound === null || logOdds(sound) + LEANING.omitted > 0;
  const confidence = Math.min(...heard.map((word) => word.confidence ?? 1));
  return (sound === null ? LEANING.withoutSound : logOdds(sound) + LEANING.withSound) > logOdds(confidence);
}
