import type { Line } from '../line.ts';
import { similarity } from '../matching/similarity.ts';
import { wordingOf } from '../matching/wording.ts';

/** A take from before this many drafts is still flagged, as differing from the script. */
const MOST_EARLIER_TEXTS = 5;

/** New punctuation or spelling is no new wording. */
export function earlierTextsOf(known: Line | undefined, text: string): string[] {
  if (!known || known.text === text) return known?.earlierTexts ?? [];
  const { plain } = wordingOf(text);
  return [known.text, ...(known.earlierTexts ?? [])]
    .filter((earlier) => wordingOf(earlier).plain !== plain)
    .slice(0, MOST_EARLIER_TEXTS);
}

/** The former wording that a take is nearer to than to the present one, if any: the take is then stale. */
export function earlierTextHeard(heardText: string, line: Line): string | undefined {
  if (!line.earlierTexts?.length) return undefined;
  const heard = wordingOf(heardText);
  const present = similarity(heard, wordingOf(line.text));
  return line.earlierTexts.find((earlier) => similarity(heard, wordingOf(earlier)) > present);
}
