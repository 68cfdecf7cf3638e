import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { counted } from '../core/progress-text.ts';
import { describeChanges } from '../core/script/changes.ts';
import { deviceName } from '../core/transcript.ts';
import type { RunReport } from '../studio/commands/phases.ts';
import type { Status, StatusTake } from '../studio/status.ts';

/** More than a screenful is for the studio or the report. */
const MOST_LISTED = 20;

export function print(lines: string[]): void {
  if (lines.length > 0) console.log(stripVTControlCharacters(lines.join('\n')));
}

const firstFew = (items: string[]): string[] =>
  items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `  and ${items.length - MOST_LISTED} more`] : items;

const row = (label: string, text: string): string => `${label.padEnd(13)}${text}`;

export function describeRun({ script, transcribe, generate }: RunReport): string[] {
  const rows: string[] = [];
  if (script) {
    rows.push(
      row('Script', `${counted(script.lines, 'line')} in ${counted(script.scopes, 'section')}, from ${script.file}`),
    );
    const changes = script.changes.map(({ kind, id, before, after }) => `  ${kind} ${id}: ${after ?? before}`);
    if (changes.length > 0) rows.push(row('Changes', describeChanges(script.changes)), ...firstFew(changes));
  }
  if (transcribe) {
    const { transcribed, upToDate, engine } = transcribe;
    const how = engine ? ` with ${engine.model} on ${deviceName(engine.device)}` : '';
    rows.push(row('Transcribed', `${counted(transcribed, 'take')}${how}; ${upToDate} up to date`));
  }
  if (generate) {
    const { modules, folder, written, removed } = generate;
    const files = `${counted(written, 'file')} written, ${removed} removed`;
    rows.push(row('Generated', `${counted(modules.length, 'module')} in ${relative('.', folder)} (${files})`));
    for (const file of generate.heldBack)
      rows.push(row('Held back', `${file}: the earlier take plays until Roblox approves this one`));
  }
  return rows;
}

export function describeStatus({ takes, lines, superseded, aside }: Status): string[] {
  const tally = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
      .join(', ') || 'none';
  const matched = (match: StatusTake['match']): number => takes.filter((take) => take.match === match).length;
  const inState = (review: StatusTake['review']): StatusTake[] => takes.filter((take) => take.review === review);
  const doubtful = inState('doubtful');
  const missing = lines.filter((line) => line.state === 'missing');
  const rows = [
    row(
      'Matched',
      tally({ automatically: matched('auto'), 'by a person': matched('manual'), 'in doubt': matched('review') }),
    ),
    row(
      'Takes',
      tally({
        'accepted automatically': inState('auto').length,
        'heard by a person': inState('heard').length,
        'to hear': doubtful.length,
        'to record again': inState('pickup').length,
        'not transcribed': inState('untranscribed').length,
        superseded: superseded.length,
        'set aside': aside.length,
      }),
    ),
  ];
  if (takes.length === 0) return [...rows, '', 'There are no takes. Put audio files in the project folder.'];
  if (doubtful.length + missing.length === 0) {
    return inState('untranscribed').length > 0 ? rows : [...rows, '', 'Nothing needs a person.'];
  }
  const needs = [
    ...doubtful.map((take) => `  ${take.name}: ${take.flags.find((flag) => flag.listen)?.detail}`),
    ...missing.map((line) => `  line ${line.id} has no take: ${line.text || `(${line.direction})`}`),
  ];
  const heading = `Needs a person: ${counted(doubtful.length, 'take')} to hear, ${counted(missing.length, 'line')} with no take.`;
  return [...rows, '', heading, ...firstFew(needs)];
}
