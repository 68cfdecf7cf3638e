import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { counted } from '../core/progress-text.ts';
import { describeChanges } from '../core/script/changes.ts';
import { deviceName } from '../core/transcript.ts';
import type { Brief } from '../studio/brief.ts';
import type { RunReport } from '../studio/commands/phases.ts';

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

export function describeBrief({ matches, reviews, superseded, aside, toHear, missing }: Brief): string[] {
  const tally = (counts: Record<string, number | undefined>): string =>
    Object.entries(counts)
      .flatMap(([name, count]) => (count ? `${count} ${name}` : []))
      .join(', ') || 'none';
  const rows = [
    row('Matched', tally({ automatically: matches.auto, 'by a person': matches.manual, 'in doubt': matches.review })),
    row(
      'Takes',
      tally({
        'accepted automatically': reviews.auto,
        'heard by a person': reviews.heard,
        'to hear': reviews.doubtful,
        'to record again': reviews.pickup,
        'not transcribed': reviews.untranscribed,
        superseded,
        'set aside': aside,
      }),
    ),
  ];
  if (Object.keys(reviews).length === 0)
    return [...rows, '', 'There are no takes. Put audio files in the project folder.'];
  if (toHear.length + missing.length === 0)
    return reviews.untranscribed ? rows : [...rows, '', 'Nothing needs a person.'];
  const needs = [
    ...toHear.map(({ name, detail }) => `  ${name}: ${detail}`),
    ...missing.map(({ id, text }) => `  line ${id} has no take: ${text}`),
  ];
  const heading = `Needs a person: ${counted(toHear.length, 'take')} to hear, ${counted(missing.length, 'line')} with no take.`;
  return [...rows, '', heading, ...firstFew(needs)];
}
