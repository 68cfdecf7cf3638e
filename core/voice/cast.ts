import type { Line } from '../line.ts';
import { languageCode } from '../transcript.ts';
import { type Casting, castingSchema } from './settings.ts';

/** All were trained on recordings in the public domain. The last takes seven times as long to render. */
export const STOCK_VOICES: readonly string[] = ['en_US-john-medium', 'en_US-ljspeech-medium', 'en_GB-cori-high'];

/** A speaker in one language. */
export type Part = Pick<Casting, 'speaker' | 'language'>;

export const partOf = (line: Line, usualLanguage: string): Part => ({
  speaker: line.speaker ?? '',
  language: languageCode(line.language ?? usualLanguage),
});

export const partKey = ({ speaker, language }: Part): string => `${languageCode(language)}/${speaker.toLowerCase()}`;

export const partName = ({ speaker, language }: Part): string =>
  `${speaker || 'Unnamed speaker'}${language === 'en' ? '' : ` (${language})`}`;

/** Gives each English part that has no voice the stock voice that fewest have. */
export function completeCast(cast: readonly Casting[], parts: readonly Part[]): Casting[] {
  const complete = new Map(cast.map((casting) => [partKey(casting), casting]));
  const uses = (voice: string): number => [...complete.values()].filter((casting) => casting.voice === voice).length;
  for (const part of parts) {
    if (part.language !== 'en' || complete.has(partKey(part))) continue;
    const [voice] = STOCK_VOICES.toSorted((a, b) => uses(a) - uses(b));
    complete.set(partKey(part), castingSchema.parse({ ...part, voice }));
  }
  return [...complete.values()];
}

export const withCasting = (cast: readonly Casting[], casting: Casting): Casting[] => [
  ...new Map([...cast, casting].map((each) => [partKey(each), each])).values(),
];
