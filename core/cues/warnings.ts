import type { Cue } from '../cue.ts';
import type { Word } from '../transcript.ts';
import {
  charactersIn,
  LONGEST_CUE_MS,
  MOST_CHARACTERS,
  MOST_CHARACTERS_PER_SECOND,
  SHORTEST_CUE_MS,
  spokenMs,
} from './limits.ts';

export type CueWarning = {
  /** The cue's index. */
  cue: number;
  reason: 'reading-speed' | 'too-many-characters' | 'too-brief' | 'too-long';
  /** One sentence for the person. */
  detail: string;
};

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** Lines that are hard to read, in order. A line is on screen until the next one starts or the take ends. */
export function cueWarnings(words: readonly Word[], cues: readonly Cue[], takeEndMs: number): CueWarning[] {
  return cues.flatMap(({ firstWord, lastWord }, cue) => {
    const shown = words.slice(firstWord, lastWord + 1);
    const characters = charactersIn(shown);
    const onScreenMs = Math.max(1, (words[lastWord + 1]?.startMs ?? takeEndMs) - (shown[0]?.startMs ?? 0));
    const perSecond = (1000 * characters) / onScreenMs;
    const warnings: CueWarning[] = [];
    if (perSecond > MOST_CHARACTERS_PER_SECOND) {
      const detail = `${Math.ceil(perSecond)} characters a second; over ${MOST_CHARACTERS_PER_SECOND} is hard to read.`;
      warnings.push({ cue, reason: 'reading-speed', detail });
    }
    if (characters > MOST_CHARACTERS) {
      const detail = `${characters} characters; two rows hold ${MOST_CHARACTERS}.`;
      warnings.push({ cue, reason: 'too-many-characters', detail });
    }
    if (onScreenMs < SHORTEST_CUE_MS) {
      warnings.push({ cue, reason: 'too-brief', detail: `On screen for only ${seconds(onScreenMs)}.` });
    }
    // By the speech alone: no split or merge could shorten the silence after a line.
    if (spokenMs(shown) > LONGEST_CUE_MS) {
      const detail = `Spoken over ${seconds(spokenMs(shown))}; split lines longer than ${LONGEST_CUE_MS / 1000} s.`;
      warnings.push({ cue, reason: 'too-long', detail });
    }
    return warnings;
  });
}
