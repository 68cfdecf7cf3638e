import { clockTime } from '../labels/time.ts';
import type { Take } from '../take.ts';

export type Label = { name: string; description: string };

/** How a person, or the command line, tells a take: `boat/3.wav`, or `day1.wav@12:03.250` for a region. */
export const takeName = ({ file, recordingId, startMs }: Take): string =>
  recordingId === null ? file : `${file}@${clockTime(startMs)}`;

/** No vowels and no digits, so that a tag spells nothing and resembles no telephone number to a text filter. */
const TAG_LETTERS = 'bdghjlmnpqrtvwxz';
const TAG_LENGTH = 8;
const TAG_PATTERN = new RegExp(`\\b[${TAG_LETTERS}]{${TAG_LENGTH}}$`);

/** The start of the audio hash. Searching the Creator Dashboard for it finds an upload whose reply was lost. */
export const tagOf = (audio: string): string =>
  [...audio.slice(0, TAG_LENGTH)].map((digit) => TAG_LETTERS[Number.parseInt(digit, 16)]).join('');

export const tagIn = (name: string): string | null => TAG_PATTERN.exec(name)?.[0] ?? null;

/**
 * Such as `bark boat 3 qdzmbtxw`: ASCII, and under Roblox's 50 characters. Files are often named after what is said,
 * so only a number is taken from the file, and the folder only if it is one word that the take does not speak.
 */
export function labelOf(
  take: Pick<Take, 'kind' | 'slot' | 'words' | 'recordingId' | 'line' | 'generated'>,
  audio: string,
): Label {
  const [stem = '', folder = ''] = take.slot.toLowerCase().split('/').reverse();
  // A region's file name says nothing about it, so its line's label stands in.
  const numbered = take.recordingId ? (take.line?.label ?? '') : stem;
  const said = take.words.map((word) => word.text.toLowerCase()).join('');
  const parts = [/^[a-z]{1,20}$/.exec(folder)?.[0], /\d{1,5}/.exec(numbered)?.[0]].filter(
    (part) => part && !part.startsWith(take.kind) && !said.replace(/[^a-z\d]/g, '').includes(part),
  );
  return {
    name: [take.kind, ...parts, tagOf(audio)].join(' '),
    description: take.generated ? 'Generated voice line' : 'Voice line',
  };
}

/** For when the text filter refuses the first. */
export const neutralLabelOf = (audio: string): Label => ({ name: `audio ${tagOf(audio)}`, description: 'Audio' });
