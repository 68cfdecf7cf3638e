import { clockTime } from '../labels/time.ts';
import type { Line } from '../line.ts';
import { isSettled, type Take } from '../take.ts';
import { textOf } from '../transcript.ts';
import { confirmedLine } from './exported-take.ts';

/** Keeps a person's text from being read as Markdown or HTML. */
export const plain = (text: string): string => text.replace(/[\\`*_[\]<>&|~#]/g, '\\$&').replace(/\s+/g, ' ');

const placeOf = ({ file, recordingId, startMs }: Take): string =>
  recordingId === null ? plain(file) : `${plain(file)} at ${clockTime(startMs, 2)}`;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function differsFromScript(take: Take): boolean {
  const heard = textOf(take.words);
  return take.line !== null && heard !== take.line.text && lettersOf(heard) !== lettersOf(take.line.text);
}

function takeEntry(take: Take): string {
  const { line, decision } = take;
  const label = confirmedLine(take) ? 'Line' : 'Perhaps line';
  const facts = [
    ...(line ? [`${label} ${plain(line.id)}: ${plain(line.text) || '(no words)'}`] : []),
    `Heard: ${plain(textOf(take.words)) || '(no words)'}`,
    ...(decision.pickup === undefined ? [] : [`Pickup: ${plain(decision.pickup) || '(no note)'}`]),
    ...take.flags.map((flag) => `\`${flag.reason}\` at ${clockTime(flag.startMs, 2)}: ${plain(flag.detail)}`),
  ];
  return `\n### ${placeOf(take)}\n\n${facts.map((fact) => `- ${fact}\n`).join('')}`;
}

function* section<Item>(title: string, items: readonly Item[], entry: (item: Item) => string): Generator<string> {
  if (items.length === 0) return;
  yield `\n## ${title} (${items.length})\n`;
  for (const item of items) yield entry(item);
}

/** What still needs a person, and where the subtitles depart from the script. */
export function* reviewReport(takes: readonly Take[], lines: readonly Line[]): Generator<string> {
  const inUse = takes.filter((take) => take.role !== 'superseded');
  const withReview = (review: Take['review'], among: readonly Take[] = inUse): Take[] =>
    among.filter((take) => take.review === review);
  const covered = new Set(inUse.map((take) => confirmedLine(take)?.key));
  const suggested = new Set(inUse.map((take) => take.line?.key));
  const uncovered = lines.filter((line) => !covered.has(line.key));
  const lineEntry = (line: Line): string => {
    const where = line.scope ? ` (${plain(line.scope)})` : '';
    const hint = suggested.has(line.key) ? ' A take under review may be this line.' : '';
    return `\n- Line ${plain(line.id)}${where}: ${plain(line.text) || '(no words)'}${hint}\n`;
  };

  yield '# Review report\n\n';
  yield `Takes in use: ${inUse.length}. Accepted automatically: ${withReview('auto').length}. `;
  yield `Heard by a person: ${withReview('heard').length}. Script lines: ${lines.length}.\n`;
  // A retake that waits beside an approved take is not in use, and still needs hearing.
  yield* section('Takes to review', withReview('doubtful', takes), takeEntry);
  yield* section('Pickups', withReview('pickup'), takeEntry);
  yield* section('Lines with no take', uncovered, lineEntry);
  yield* section(
    'Generated, not recorded',
    inUse.filter((take) => take.generated),
    (take) => `\n- ${placeOf(take)}\n`,
  );
  yield* section('Not transcribed', withReview('untranscribed'), (take) => `\n- ${placeOf(take)}\n`);
  yield* section('Accepted, but not as scripted', inUse.filter(isSettled).filter(differsFromScript), takeEntry);
}
