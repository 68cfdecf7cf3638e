import { graphemesOf } from '../timing/graphemes.ts';
import type { Word } from '../transcript.ts';
import { textOf } from '../transcript.ts';

/** The conventions of Aegisub and Subtitle Edit: two rows of 40 characters, shown for 5/6 s to 7 s. */
export const MOST_CHARACTERS = 80;
export const SHORTEST_CUE_MS = 833;
export const LONGEST_CUE_MS = 7000;
export const MOST_CHARACTERS_PER_SECOND = 17;

export const charactersIn = (words: readonly Word[]): number => graphemesOf(textOf(words)).length;

export const spokenMs = (words: readonly Word[]): number => (words.at(-1)?.endMs ?? 0) - (words[0]?.startMs ?? 0);
