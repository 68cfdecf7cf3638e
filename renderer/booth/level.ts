import { create } from 'zustand';
import type { Captured } from './capture.ts';

export const QUIETEST_DB = -70;
const SHOWN_EVERY_MS = 80;
/** Long enough to be seen by someone who was watching the actor. */
const CLIP_HELD_MS = 3000;
const FULL_SCALE = 0.999;

/** Apart from the Booth's other state, so that only the meter and the clock are drawn at this rate. */
export const useLevel = create(() => ({ levelDb: QUIETEST_DB, isClipping: false, recordedMs: 0 }));

/** Gives the function that each block is shown to. The level is the loudest block's RMS, as speech is judged by. */
export function meter(): (captured: Captured, isRecorded: boolean) => void {
  let [atMs, shownAtMs, power, clippedAtMs] = [0, 0, 0, Number.NEGATIVE_INFINITY];
  let { recordedMs } = useLevel.getState();
  let wasRecorded = false;
  return ({ sampleRateHz, block }, isRecorded) => {
    const blockMs = (1000 * (block[0]?.length ?? 0)) / sampleRateHz;
    atMs += blockMs;
    if (isRecorded) recordedMs = (wasRecorded ? recordedMs : 0) + blockMs;
    wasRecorded = isRecorded;
    for (const channel of block) {
      power = Math.max(power, channel.reduce((sum, sample) => sum + sample * sample, 0) / channel.length);
      if (channel.some((sample) => Math.abs(sample) >= FULL_SCALE)) clippedAtMs = atMs;
    }
    if (atMs - shownAtMs < SHOWN_EVERY_MS) return;
    const levelDb = Math.max(QUIETEST_DB, Math.round(10 * Math.log10(power)));
    useLevel.setState({ levelDb, isClipping: atMs - clippedAtMs < CLIP_HELD_MS, recordedMs });
    [shownAtMs, power] = [atMs, 0];
  };
}
