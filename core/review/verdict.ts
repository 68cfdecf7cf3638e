import { weighWording } from '../hearing/weigh-wording.ts';
import { type Span, textOf, type Word } from '../transcript.ts';

/** An `unclear` difference was probably improvised, but a mishearing is likely enough to be worth a listen. */
export type Verdict = 'misheard' | 'unclear' | 'improvised';

/**
 * Log odds that a difference from the script is a mishearing, before the sound and the model's confidence are counted.
 * Where the sound has no say, any word under 0.95 is taken as misheard, which catches about nine in ten.
 */
const LEANING = { withSound: 4, withoutSound: 3, omitted: 1.5 };
/** A needless listen costs seconds, and a missed word ships. This margin queues about 95% of wrong words. */
const UNCLEAR_LOG_ODDS = -4;

const logOdds = (chance: number): number => Math.log(Math.max(chance, 1e-4) / Math.max(1 - chance, 1e-4));

/** Whether the model probably misheard the script's words, as against the actor having changed them. */
export function judgeDifference(
  heard: readonly Word[],
  scriptText: string,
  span: Span,
  acoustics: Uint8Array | null,
): Verdict {
  const sound = weighWording(acoustics, span, textOf(heard), scriptText);
  const confidence = logOdds(Math.min(...heard.map((word) => word.confidence ?? 1)));
  // With no sound to go by, nothing shows that missing words were not said.
  if (sound === null) return heard.length === 0 || LEANING.withoutSound > confidence ? 'misheard' : 'improvised';
  const misheard = logOdds(sound) + (heard.length === 0 ? LEANING.omitted : LEANING.withSound - confidence);
  if (misheard > 0) return 'misheard';
  return misheard > UNCLEAR_LOG_ODDS ? 'unclear' : 'improvised';
}
