import { confirmedLine } from '../export/exported-take.ts';
import type { Take } from '../take.ts';
import { textOf } from '../transcript.ts';

export const LABEL_FORMATS = ['audacity', 'reaper'] as const;
export type LabelFormat = (typeof LABEL_FORMATS)[number];

// A label that Wordclock writes is `LINE | heard words`. The words are for the person, and are not read back.
const SEPARATOR = ' | ';
const NO_LINE = '?';
const ASIDE = 'aside';
/** A label stands in for a file name, and is no longer than one. */
const LONGEST_LABEL = 200;

export function labelTextOf(take: Take): string {
  const line = confirmedLine(take);
  const tag = take.aside ? ASIDE : (line?.id ?? NO_LINE);
  return `${tag}${SEPARATOR}${textOf(take.words)}`.replace(/\s+/g, ' ').trimEnd();
}

export function readLabelText(text: string): { label: string | null; aside: boolean } {
  const [tag = ''] = `${text} `.split(SEPARATOR).map((part) => part.trim());
  const aside = tag.toLowerCase() === ASIDE;
  return { label: aside || tag === NO_LINE || tag === '' ? null : tag.slice(0, LONGEST_LABEL), aside };
}
