import type { Span } from '../transcript.ts';

const LEVEL_STEP_MS = 10;

/** Reads follow each other after half a second or more. A pause inside a line may be as long; matching joins those. */
const SHORTEST_PAUSE_MS = 450;
/** Kept around the sound, since a weak first or last consonant lies under any threshold. A tail dies slowest. */
const LEAD_MS = 200;
const TAIL_MS = 300;
/** A lip smack or a click is shorter; the shortest shout is twice this. */
const SHORTEST_SOUND_MS = 80;
/** Room tone is measured this far to each side, since it changes over a session. */
const SURROUNDINGS_STEPS = 2000;
/** Steady room tone stays within 5 dB of its quietest twentieth over 10 ms; this is 9 dB. */
const ABOVE_ROOM = 2.8;
/** For gated or digitally silent pauses, where there is no room tone to measure: 42 dB under the speech. */
const UNDER_SPEECH = 1 / 125;
/** Where nobody pauses, the quietest twentieth is speech too. The threshold never rises past 18 dB under the speech. */
const NEAREST_TO_SPEECH = 1 / 8;

const quantile = (levels: Float32Array, share: number): number =>
  levels.toSorted()[Math.floor((levels.length - 1) * share)] ?? 0;

/** The stretches of sound between pauses, padded but never overlapping. `rms` has one linear level per step. */
export function splitAtPauses(rms: Float32Array, durationMs: number): Span[] {
  const speech = quantile(rms, 0.99);
  const sounds: (Span & { loudMs: number })[] = [];
  let threshold = 0;
  for (const [step, level] of rms.entries()) {
    if (step % SURROUNDINGS_STEPS === 0) {
      const room = quantile(rms.subarray(Math.max(0, step - SURROUNDINGS_STEPS), step + 2 * SURROUNDINGS_STEPS), 0.05);
      threshold = Math.max(
        Math.min(room * ABOVE_ROOM, Math.max(speech * NEAREST_TO_SPEECH, room * 2)),
        speech * UNDER_SPEECH,
      );
    }
    if (level <= threshold) continue;
    const startMs = step * LEVEL_STEP_MS;
    const open = sounds.at(-1);
    if (open && startMs - open.endMs < SHORTEST_PAUSE_MS) {
      open.endMs = startMs + LEVEL_STEP_MS;
      open.loudMs += LEVEL_STEP_MS;
    } else sounds.push({ startMs, endMs: startMs + LEVEL_STEP_MS, loudMs: LEVEL_STEP_MS });
  }

  const kept = sounds.filter(({ loudMs }) => loudMs >= SHORTEST_SOUND_MS);
  const cutBetween = (before: Span, after: Span): number =>
    Math.round(before.endMs + ((after.startMs - before.endMs) * TAIL_MS) / (TAIL_MS + LEAD_MS));
  return kept.map((sound, index) => {
    const [before, after] = [kept[index - 1], kept[index + 1]];
    return {
      startMs: Math.max(sound.startMs - LEAD_MS, before ? cutBetween(before, sound) : 0),
      endMs: Math.min(sound.endMs + TAIL_MS, after ? cutBetween(sound, after) : durationMs),
    };
  });
}
