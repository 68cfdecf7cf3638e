/** Reads lines from rows of cells, whether they came from a sheet or a Markdown table. */
import type { Draft } from './draft.ts';
import { joinDirections, readSpeech, splitSpeaker, tidy } from './speech.ts';

/** Headers without case, spaces or punctuation. Where a sheet has several for one column, the earliest here wins. */
const HEADERS = {
  text: 'text spokentext linetext dialogue dialog dialoguetext dialogueline voiceline scripttext englishtext sourcetext subtitle transcript script line lines source english',
  label: 'id lineid stringid key linenumber lineno linenum # number no num nr cue cueid line filename file',
  scope: 'scope section category folder scene group',
  speaker: 'speaker character charactername speakername char role npc who',
  direction: 'direction directions stagedirection stagedirections delivery emotion notes note',
  language: 'language lang locale',
};

export type Columns = { text: number } & Partial<Record<keyof typeof HEADERS, number>>;

/** Which column holds what, or null when the row is not a header. */
export function columnsOf(row: readonly string[]): Columns | null {
  const names = row.map((cell) =>
    tidy(cell)
      .toLowerCase()
      .replace(/\(.*\)|[^\p{L}\d#]/gu, '')
      // "Line #" is a number, where "Line" alone is the text.
      .replace(/(?<=.)#$/, 'no'),
  );
  const columns: Partial<Record<string, number>> = {};
  for (const [role, headers] of Object.entries(HEADERS)) {
    const header = headers.split(' ').find((name) => names.includes(name) && names.indexOf(name) !== columns.text);
    if (header !== undefined) columns[role] = names.indexOf(header);
  }
  return columns.text === undefined ? null : { ...columns, text: columns.text };
}

/** `rows` are those under the header. `section` is the scope of rows that name none. */
export function readRows(
  header: readonly string[],
  firstColumns: Columns,
  rows: readonly string[][],
  section: string,
): Draft[] {
  const drafts: Draft[] = [];
  let columns = firstColumns;
  let scope = section;
  const written = rows.map((row) => row[columns.text] ?? '').filter((text) => text.trim() !== '');
  const hasPrefixes = columns.speaker === undefined && written.filter(splitSpeaker).length > written.length / 2;
  for (const row of rows) {
    const cell = (role: keyof Columns): string | null => tidy(row[columns[role] ?? -1] ?? '') || null;
    // A second tab pasted below the first brings its header along, perhaps with the columns in another order.
    const isHeader = row.some((name) => name.trim().toLowerCase() === header[firstColumns.text]?.trim().toLowerCase());
    const again = isHeader ? columnsOf(row) : null;
    if (again && Object.keys(again).length >= Object.keys(firstColumns).length) {
      columns = again;
      continue;
    }
    // A merged cell is saved on its first row only, so an empty scope goes on from the row above.
    scope = cell('scope') ?? scope;
    const said = cell('text');
    if (said === null && cell('direction') === null) {
      const [title, ...others] = row.map(tidy).filter(Boolean);
      const isTitle =
        title !== undefined && others.length === 0 && title === tidy(row[0] ?? '') && !/^\S*\d$/.test(title);
      if (isTitle && columns.scope === undefined) scope = title;
      continue;
    }
    const prefixed = hasPrefixes ? splitSpeaker(said ?? '') : null;
    const speech = readSpeech(prefixed?.rest ?? said ?? '');
    drafts.push({
      label: cell('label') ?? speech.taggedId,
      scope,
      speaker: cell('speaker') ?? prefixed?.speaker ?? null,
      direction: joinDirections(cell('direction')?.replace(/^\(([^()]*)\)$/, '$1'), speech.direction),
      language: cell('language'),
      text: speech.text,
    });
  }
  return drafts;
}
