import type { ScriptLine } from '../line.ts';
import { type Problem, StudioError } from '../problem.ts';
import { type Block, readBlocks, withoutComments } from './blocks.ts';
import { countOf, findLayout, type Layout } from './columns.ts';
import { giveIds } from './draft.ts';
import { guessLayout } from './guess-layout.ts';
import { checkRows, MOST_ROWS } from './limits.ts';
import { type ChosenColumns, NO_MAPPING, type ScriptMapping } from './mapping.ts';
import { readProse } from './prose.ts';
import { findHeader, readSheet } from './sheet.ts';
import { readTable, withoutCopiedTabs } from './table.ts';

export type ScriptReading = {
  lines: ScriptLine[];
  /** Why there are no lines. */
  problem: Problem | null;
  /** That of the first table, for a person to correct. Null when the script has no table. */
  layout: Layout | null;
  tabs: { name: string; lines: number }[];
};

/** `file` gives the format by its extension, and is named in errors. */
export function blocksOfText(text: string, file: string, mapping: ScriptMapping): Block[] {
  const rows = text.split(/\r*\n|\r/, MOST_ROWS + 1);
  checkRows(
    rows.map((row) => row.length),
    file,
  );
  const header = findHeader(rows, mapping.columns);
  // Spreadsheets save tab-separated text as .txt.
  const isSheet = /\.txt$/i.test(file)
    ? header && countOf(header.columns) > 1 && header.separator !== '|'
    : /\.[ct]sv$/i.test(file);
  return isSheet ? [{ kind: 'table', rows: readSheet(rows, header, file) }] : readBlocks(withoutComments(rows));
}

/** Where only a person's choice makes the header known, the other columns are still told by what they hold. */
function layoutByHeader(rows: readonly string[][], chosen: ChosenColumns): Layout | null {
  const found = findLayout(rows, chosen);
  if (found === null || findLayout(rows, {}) !== null) return found;
  const used = Object.values(found.columns);
  const guesses = Object.entries(guessLayout(rows, chosen).columns).filter(([, column]) => !used.includes(column));
  return { ...found, columns: { ...Object.fromEntries(guesses), ...found.columns } };
}

function whyEmpty(file: string, layout: Layout | null, { columns }: ScriptMapping): Problem {
  if (layout === null || layout.names.length === 0 || layout.columns.text !== undefined) {
    return { code: 'script-empty', message: `${file} holds no lines.`, fix: 'Write one line of dialogue on each row.' };
  }
  return {
    code: 'script-no-header',
    message: columns.text
      ? `${file} has no column "${columns.text}", which was chosen for the spoken text.`
      : `${file} has no header row that names the column of spoken text, and its rows do not show which it is.`,
    fix: 'Head that column "text", or choose it under File > Script in the studio.',
  };
}

export function readLines(blocks: readonly Block[], file: string, mapping: ScriptMapping): ScriptReading {
  const { columns, skipTabs } = mapping;
  const everyTable = blocks.filter((block) => block.kind === 'table');
  const tables = everyTable.filter(({ tab }) => tab === undefined || !skipTabs.includes(tab));
  let layouts = tables.map(({ rows }) => layoutByHeader(rows, columns));
  // Beside a proper script, a table without a known header is a cast list or notes.
  if (!layouts.some(Boolean) && !blocks.some((block) => block.kind === 'item'))
    layouts = tables.map(({ rows }) => guessLayout(rows, columns));
  const read = withoutCopiedTabs(
    tables.map(({ rows }, at) =>
      layouts[at]?.columns.text === undefined ? [] : readTable(rows, layouts[at], columns),
    ),
  );
  const linesOf = new Map<Block, (typeof read)[number]>(tables.map((table, at) => [table, read[at] ?? []]));
  const hasSeveralTabs = read.filter((drafts) => drafts.length > 0).length > 1;
  const lines = giveIds(
    readProse(blocks, (table, section) => {
      const scope = hasSeveralTabs ? (table.tab ?? section) : section;
      return linesOf.get(table)?.map((draft) => ({ ...draft, scope: draft.scope || scope })) ?? [];
    }),
  );
  const layout = layouts.find((one) => one?.columns.text !== undefined) ?? layouts.find(Boolean) ?? null;
  return {
    lines,
    problem: lines.length > 0 ? null : whyEmpty(file, layout, mapping),
    layout,
    tabs: everyTable.flatMap((table) =>
      table.tab === undefined ? [] : { name: table.tab, lines: linesOf.get(table)?.length ?? 0 },
    ),
  };
}

/** The lines of a script in CSV, TSV, text or Markdown. */
export function parseScript(text: string, file: string, mapping: ScriptMapping = NO_MAPPING): ScriptLine[] {
  const { lines, problem } = readLines(blocksOfText(text, file, mapping), file, mapping);
  if (problem) throw new StudioError(problem);
  return lines;
}
