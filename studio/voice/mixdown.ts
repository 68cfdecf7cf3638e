import type { Span } from '../../core/transcript.ts';
import { atLoudness, joinSounds, limit, trimmed } from '../../core/voice/assemble.ts';
import { atRate, type Mono } from '../audio/mono.ts';
import { FOR_PLAYERS } from '../audio/resample.ts';

export const OUTPUT_RATE_HZ = 48_000;

/** Trims and levels each piece, joins them, and limits the whole. A piece's times plus its `shiftMs` are the file's. */
export function mixPieces(
  pieces: readonly (Mono & { pauseMs: number })[],
  loudnessDb: number,
): { samples: Float32Array; places: (Span & { shiftMs: number })[] } {
  const sounds = pieces.map(({ samples: whole, sampleRateHz, pauseMs }) => {
    const { samples, cutMs } = trimmed(whole, sampleRateHz);
    const resampled = atRate({ samples, sampleRateHz }, OUTPUT_RATE_HZ, FOR_PLAYERS);
    return { samples: atLoudness(resampled, OUTPUT_RATE_HZ, loudnessDb), cutMs, pauseMs };
  });
  const { samples, spans } = joinSounds(sounds, OUTPUT_RATE_HZ);
  const places = spans.map((span, at) => ({ ...span, shiftMs: span.startMs - (sounds[at]?.cutMs ?? 0) }));
  return { samples: limit(samples, OUTPUT_RATE_HZ), places };
}
