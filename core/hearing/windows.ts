/** Finds the sound in a take, and cuts it at pauses into windows that Whisper can hear whole. */
import type { Span } from '../transcript.ts';
import { FRAME_MS } from './acoustics.ts';
import { SAMPLES_PER_MS } from './bands.ts';

/** Whisper hears up to 30 s. But attention is quadratic, and a second of audio costs least near 10 s. */
const LONGEST_WINDOW_MS = 14_000;
/** Whisper invents words in a long silence. Cutting at shorter pauses costs it the sentence's context. */
const SEPARATING_PAUSE_MS = 2500;
/** Kept around the sound, for soft consonants that the level misses. */
const MARGIN_MS = 240;
/** The aligner marks a word's last letters up to this long after its sound. */
const PAUSE_EDGE_MS = 140;
/** A shorter sound, alone, is a click. */
const SHORTEST_SOUND_MS = 60;
/** The floor is the level of the quietest twentieth of the take. Sound is this far above it… */
const FLOOR_SHARE = 0.05;
const OVER_FLOOR_DB = 6;
/** …but anything this near the peak is sound, and nothing this far under it, or under 16-bit dither, is. */
const NEAR_PEAK_DB = 12;
const FAR_UNDER_PEAK_DB = 55;
const DITHER_DB = -92;
/** A cut goes where it is quietest over both these spans: one outlasts a stop consonant, one favours a sentence's end. */
const CUT_SPANS_MS = [240, 800];

/** The stretches of sound, with pauses shorter than `pauseMs` bridged. */
function findSounds(levels: Float32Array, pauseMs: number): (Span & { soundMs: number })[] {
  const sorted = levels.toSorted();
  const peakDb = sorted.at(-1) ?? DITHER_DB;
  const floorDb = sorted[Math.floor(sorted.length * FLOOR_SHARE)] ?? DITHER_DB;
  const soundDb = Math.max(
    Math.min(floorDb + OVER_FLOOR_DB, peakDb - NEAR_PEAK_DB),
    peakDb - FAR_UNDER_PEAK_DB,
    DITHER_DB,
  );

  const sounds: (Span & { soundMs: number })[] = [];
  levels.forEach((level, frame) => {
    if (level <= soundDb) return;
    const [startMs, last] = [frame * FRAME_MS, sounds.at(-1)];
    if (last && startMs - last.endMs < pauseMs) {
      last.endMs = startMs + FRAME_MS;
      last.soundMs += FRAME_MS;
    } else sounds.push({ startMs, endMs: startMs + FRAME_MS, soundMs: FRAME_MS });
  });
  return sounds;
}

/** A window without the middles of its pauses, in whole frames. The aligner's time goes by the second. */
export function soundingSpans(samples: Float32Array): Span[] {
  const endMs = Math.ceil(samples.length / SAMPLES_PER_MS / FRAME_MS) * FRAME_MS;
  return findSounds(levelsOf(samples), 2 * PAUSE_EDGE_MS).map((sound) => ({
    startMs: Math.max(0, sound.startMs - PAUSE_EDGE_MS),
    endMs: Math.min(endMs, sound.endMs + PAUSE_EDGE_MS),
  }));
}

export function cutWindows(samples: Float32Array): Span[] {
  const levels = levelsOf(samples);
  const durationMs = Math.floor(samples.length / SAMPLES_PER_MS);
  return findSounds(levels, SEPARATING_PAUSE_MS)
    .filter(({ soundMs }) => soundMs >= SHORTEST_SOUND_MS)
    .flatMap((sound) => {
      const windows: Span[] = [];
      const endMs = Math.min(durationMs, sound.endMs + MARGIN_MS);
      let startMs = Math.max(0, sound.startMs - MARGIN_MS);
      while (endMs - startMs > LONGEST_WINDOW_MS) {
        // Never so late that only a scrap is left.
        const cutMs = quietestMs(
          levels,
          startMs + LONGEST_WINDOW_MS / 2,
          Math.min(startMs + LONGEST_WINDOW_MS, endMs - LONGEST_WINDOW_MS / 5),
        );
        windows.push({ startMs, endMs: cutMs });
        startMs = cutMs;
      }
      return [...windows, { startMs, endMs }];
    });
}

/** The two parts of a window on either side of its best pause, keeping clear of its ends. */
export function halveWindow(samples: Float32Array, { startMs, endMs }: Span): Span[] {
  const levels = levelsOf(samples.subarray(startMs * SAMPLES_PER_MS, endMs * SAMPLES_PER_MS));
  const lengthMs = endMs - startMs;
  const cutMs = startMs + quietestMs(levels, lengthMs / 5, lengthMs - lengthMs / 5);
  return [
    { startMs, endMs: cutMs },
    { startMs: cutMs, endMs },
  ];
}

function quietestMs(levels: Float32Array, fromMs: number, toMs: number): number {
  let best = { frame: Math.ceil(fromMs / FRAME_MS), level: Number.POSITIVE_INFINITY };
  for (let frame = best.frame; frame * FRAME_MS <= toMs; frame++) {
    let level = 0;
    for (const spanMs of CUT_SPANS_MS) {
      const reach = spanMs / FRAME_MS / 2;
      const around = levels.subarray(Math.max(0, frame - reach), frame + reach);
      level += around.reduce((total, value) => total + Math.max(value, DITHER_DB), 0) / around.length;
    }
    if (level <= best.level) best = { frame, level };
  }
  return best.frame * FRAME_MS;
}

/** dBFS of each frame, above about 120 Hz so that rumble and a DC offset are not taken for sound. */
function levelsOf(samples: Float32Array): Float32Array {
  const frameSamples = FRAME_MS * SAMPLES_PER_MS;
  const levels = new Float32Array(Math.floor(samples.length / frameSamples));
  let drift = samples[0] ?? 0;
  for (let frame = 0; frame < levels.length; frame++) {
    let energy = 0;
    for (let at = frame * frameSamples; at < (frame + 1) * frameSamples; at++) {
      const sample = (samples[at] ?? 0) - drift;
      drift += 0.045 * sample + 1e-20;
      energy += sample * sample;
    }
    levels[frame] = 10 * Math.log10(energy / frameSamples + 1e-20);
  }
  return levels;
}
