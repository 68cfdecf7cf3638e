/** Finds a table's header, and which column holds what. */
import { type ChosenColumns, ROLES, type Role } from './mapping.ts';
import { tidy } from './speech.ts';

export type Columns = Partial<Record<Role, number>>;

export type Layout = {
  /** The first row of lines. */
  firstRow: number;
  /** Each column's header or, without one, "Column A" and so on. */
  names: string[];
  columns: Columns;
};

/** Headers without case, spaces or punctuation. Where a sheet has several for one role, the earliest here wins. */
const HEADERS: Record<Role, string[]> = {
  text: `text spokentext linetext dialogue dialog dialoguetext dialogueline voiceline scripttext englishtext sourcetext
    subtitle transcript script line lines source english`.split(/\s+/),
  id: 'id lineid stringid key linenumber lineno linenum # number no num nr cue cueid line filename file'.split(' '),
  scope: 'scope section category folder scene group'.split(' '),
  speaker: 'speaker character charactername speakername char role npc who'.split(' '),
  direction: 'direction directions stagedirection stagedirections delivery emotion notes note'.split(' '),
  language: 'language lang locale'.split(' '),
};

/** Room for a title, a cast list and notes above the header. */
export const MOST_ROWS_ABOVE_HEADER = 50;

const exactly = (cell: string): string => tidy(cell).toLowerCase();
const loosely = (cell: string): string =>
  exactly(cell)
    .replace(/\(.*\)|[^\p{L}\d#]/gu, '')
    // "Line #" is a number, where "Line" alone is the text.
    .replace(/(?<=.)#$/, 'no');

export const nameOf = (header: string | undefined, column: number): string =>
  tidy(header ?? '') || `Column ${column < 26 ? String.fromCharCode(65 + column) : column + 1}`;

/** Lays a person's choices over guessed columns. A column that was chosen for one role is not guessed for another. */
export function withChosen(guessed: Columns, names: readonly string[], chosen: ChosenColumns): Columns {
  const indexOf = (role: Role): number => names.findIndex((name) => exactly(name) === exactly(chosen[role] ?? ''));
  const claimed = ROLES.map(indexOf);
  const columns: Columns = {};
  for (const role of ROLES) {
    const guess = claimed.includes(guessed[role] ?? -1) ? undefined : guessed[role];
    const column = chosen[role] === undefined ? guess : indexOf(role);
    if (column !== undefined && column >= 0) columns[role] = column;
  }
  return columns;
}

/** The columns that a row would name as a header; none unless it names the text. */
export function columnsOf(row: readonly string[], chosen: ChosenColumns): Columns {
  const names = row.map(loosely);
  const guessed: Columns = {};
  for (const role of ROLES) {
    const header = HEADERS[role].find((name) => names.includes(name) && names.indexOf(name) !== guessed.text);
    if (header !== undefined) guessed[role] = names.indexOf(header);
  }
  const columns = withChosen(
    guessed,
    row.map((cell, column) => (cell.trim() || 'text' in guessed ? nameOf(cell, column) : '\0')),
    chosen,
  );
  return columns.text === undefined ? {} : columns;
}

export const countOf = (columns: Columns): number => Object.keys(columns).length;

/** By the header's names. */
export function findLayout(rows: readonly string[][], chosen: ChosenColumns): Layout | null {
  const top = rows.slice(0, MOST_ROWS_ABOVE_HEADER).map((row, at) => ({ row, at, columns: columnsOf(row, chosen) }));
  // A lone "Script" or "Dialogue" may be a title, so a fuller header below it wins.
  const header = top.find(({ columns }) => countOf(columns) > 1) ?? top.findLast(({ columns }) => countOf(columns) > 0);
  if (!header) return null;
  const texts = rows
    .slice(header.at + 1, header.at + 1 + MOST_ROWS_ABOVE_HEADER)
    .flatMap((row) => row[header.columns.text ?? 0] || []);
  // "Line" over numbers is the id, and the text is under a header that we do not know.
  if (
    chosen.text === undefined &&
    header.row.length > 1 &&
    texts.length > 0 &&
    texts.every((text) => /^\s*\S*\d\.?\s*$/.test(text))
  )
    return null;
  return { firstRow: header.at + 1, names: header.row.map(nameOf), columns: header.columns };
}
