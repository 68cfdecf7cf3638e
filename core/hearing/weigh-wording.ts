import type { Span } from '../transcript.ts';
import { unpackCosts } from './acoustics.ts';
import { alignSpellings } from './ctc.ts';
import WEIGHTS from './fitted/wording.json' with { type: 'json' };
import { dot, logistic } from './linear.ts';
import { spell } from './spelling.ts';

/** The aligner marks letters late, so a word's letters lie about this much after its span. */
const LETTER_DELAY_MS = 20;
/** Omitted words, if they were said, lie under the edges of their neighbours. */
const OMISSION_REACH_MS = 60;
/** Alignment time grows with the square of the length, and nobody mishears this much at a stretch. */
const LONGEST_SPAN_MS = 30_000;
/** Stands for the misfit of a wording that has more letters than the span has frames. */
const IMPOSSIBLE_MISFIT = 200;

/**
 * The chance that the script's wording, and not the heard one, was spoken in `span`. Either text may be empty.
 * Null when the sound cannot tell: there are no scores for it, or the span is very long.
 */
export function weighWording(
  acoustics: Uint8Array | null,
  span: Span,
  heardText: string,
  scriptText: string,
): number | null {
  const features = acoustics && wordingFeatures(acoustics, span, heardText, scriptText);
  return features && logistic(dot(WEIGHTS, features));
}

export function wordingFeatures(
  acoustics: Uint8Array,
  span: Span,
  heardText: string,
  scriptText: string,
): number[] | null {
  if (span.endMs - span.startMs > LONGEST_SPAN_MS) return null;
  const [heard, script] = [spell(heardText), spell(scriptText)];
  const reachMs = heard === '' ? OMISSION_REACH_MS : 0;
  const scores = unpackCosts(
    acoustics,
    span.startMs + LETTER_DELAY_MS - reachMs,
    span.endMs + LETTER_DELAY_MS + reachMs,
  );
  if (!scores) return null;
  const misfitOf = (spelling: string): number =>
    alignSpellings(scores, spelling === '' ? [] : spelling.split('|'))?.misfit ?? IMPOSSIBLE_MISFIT;
  const [heardMisfit, scriptMisfit] = [misfitOf(heard), misfitOf(script)];
  const letters = Math.max(1, heard.length, script.length);
  return [
    1,
    Math.asinh((scriptMisfit - heardMisfit) / 4),
    Math.log1p(heardMisfit / letters),
    Math.log1p(scriptMisfit / letters),
    Math.log1p(heardMisfit),
    Math.log(letters),
    heard === '' ? 1 : 0,
    script === '' ? 1 : 0,
  ];
}
