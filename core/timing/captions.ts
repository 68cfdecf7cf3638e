import type { Take } from '../take.ts';
import { textOf, type Word } from '../transcript.ts';

/** The part of a take that decides its subtitles. */
export type SubtitledTake = Pick<Take, 'kind' | 'startMs' | 'endMs' | 'words' | 'cues' | 'decision'>;

/** A cue with its words, timed from the start of the take: that is where the game's audio starts. */
export type Caption = { startMs: number; endMs: number; words: Word[]; text: string; speaker: string | null };

/** A bark is one caption, and a wordless take has none. */
export function captionsOf(take: SubtitledTake): Caption[] {
  const cues = take.cues.length > 0 ? take.cues : [{ firstWord: 0, lastWord: take.words.length - 1, voice: null }];
  return cues.flatMap(({ firstWord, lastWord, voice }) => {
    const words = take.words.slice(firstWord, lastWord + 1).map((word) => ({
      ...word,
      startMs: Math.max(0, word.startMs - take.startMs),
      endMs: Math.max(0, word.endMs - take.startMs),
    }));
    const [first] = words;
    const last = words.at(-1);
    if (!first || !last) return [];
    const speaker = (voice !== null && take.decision.voiceNames?.[voice]) || null;
    return [{ startMs: first.startMs, endMs: last.endMs, words, text: textOf(words), speaker }];
  });
}

export const withSpeaker = ({ speaker, text }: Caption): string => (speaker ? `${speaker}: ${text}` : text);
