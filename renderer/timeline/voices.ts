import type { Take } from '../../core/take.ts';

/** At least two, so that a scene whose voices were not told apart can still be shared out. */
export function voicesOf(take: Take): number[] {
  const named = Object.keys(take.decision.voiceNames ?? {}).map(Number);
  return [...new Set([0, 1, ...take.cues.flatMap((cue) => cue.voice ?? []), ...named])].sort((a, b) => a - b);
}

export function voiceLabel(take: Take, voice: number | null): string {
  return voice === null ? 'No voice' : (take.decision.voiceNames?.[voice] ?? `Voice ${voice + 1}`);
}

/** The colours in timeline.css. Further voices repeat them, and are still told apart by name. */
const VOICE_COLOURS = 4;

export const colourOf = (take: Take, voice: number | null): number | undefined =>
  take.kind === 'cutscene' && voice !== null ? voice % VOICE_COLOURS : undefined;
