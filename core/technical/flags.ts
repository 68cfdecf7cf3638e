import type { Flag } from '../flag.ts';
import type { Span } from '../transcript.ts';
import type { Measurements } from './measurements.ts';

// The thresholds were set with `npm run bench -- technical`, so that shipped game audio seldom passes them.

/** A few flat tops are inaudible, and common in normalised files. */
const FEWEST_PLATEAUS = 15;
/** An edge this near the level of the speech is in the middle of a sound. Words start sharply, and end by fading. */
const CUT_START_WITHIN_DB = 0;
const CUT_TAIL_WITHIN_DB = 14;
/** Over a music bed or a hum, a loud edge says nothing. */
const EDGE_ABOVE_FLOOR_DB = 10;
/** Hard panning and crosstalk leave more than this. */
const DEAD_CHANNEL_DB = 35;
/** Shouts and asides of one actor lie within this of the usual. */
const USUAL_LOUDNESS_WITHIN_DB = 10;
/** What to play for a cut edge. */
const EDGE_MS = 300;

/** `span` is the take's own. `usualLoudnessDb` is that of the actor's other takes, or null when there are too few. */
export function technicalFlags(measurements: Measurements, span: Span, usualLoudnessDb: number | null): Flag[] {
  const { loudnessDb, floorDb, startDb, endDb, channelsDb, plateaus } = measurements;
  if (loudnessDb === null) return [];
  const flags: Flag[] = [];
  const add = (reason: Flag['reason'], detail: string, { startMs, endMs } = span): void => {
    const within = { startMs: Math.max(span.startMs, startMs), endMs: Math.min(span.endMs, endMs) };
    flags.push({ ...within, reason, firstWord: null, lastWord: null, detail });
  };

  if (plateaus.count >= FEWEST_PLATEAUS) {
    const where = { startMs: span.startMs + plateaus.startMs, endMs: span.startMs + plateaus.endMs };
    add('clipping', `The sound is clipped: ${plateaus.count} peaks are cut flat.`, where);
  }

  const isCut = (edgeDb: number | null, withinDb: number): boolean =>
    edgeDb !== null && edgeDb > loudnessDb - withinDb && (floorDb === null || edgeDb > floorDb + EDGE_ABOVE_FLOOR_DB);
  if (isCut(startDb, CUT_START_WITHIN_DB)) {
    add('cut-off', 'It starts in the middle of a sound.', { ...span, endMs: span.startMs + EDGE_MS });
  }
  if (isCut(endDb, CUT_TAIL_WITHIN_DB)) {
    add('cut-off', 'It ends in the middle of a sound.', { ...span, startMs: span.endMs - EDGE_MS });
  }

  // In surround, a voice is meant to leave most channels empty.
  if (channelsDb.length === 2) {
    const [left = 0, right = 0] = channelsDb.map((level) => level ?? Number.NEGATIVE_INFINITY);
    if (Math.abs(left - right) > DEAD_CHANNEL_DB) {
      add('dead-channel', `The ${left < right ? 'left' : 'right'} channel is silent.`);
    }
  }

  const offsetDb = usualLoudnessDb === null ? 0 : loudnessDb - usualLoudnessDb;
  if (Math.abs(offsetDb) > USUAL_LOUDNESS_WITHIN_DB) {
    add(
      'loudness',
      `${Math.round(Math.abs(offsetDb))} dB ${offsetDb > 0 ? 'louder' : 'quieter'} than this actor's other takes.`,
    );
  }
  return flags;
}
