/** Reads lines from rows of cells, whether they came from a sheet or from a table in a document. */
import { columnsOf, countOf, type Layout } from './columns.ts';
import type { Draft } from './draft.ts';
import type { ChosenColumns, Role } from './mapping.ts';
import { joinDirections, readSpeech, splitSpeaker, tidy } from './speech.ts';

/** Rows that name no section have an empty scope. */
export function readTable(table: readonly string[][], layout: Layout, chosen: ChosenColumns): Draft[] {
  const drafts: Draft[] = [];
  const rows = table.slice(layout.firstRow);
  let { columns } = layout;
  let scope = '';
  const textHeader = layout.names[columns.text ?? -1]?.toLowerCase();
  const written = rows.map((row) => row[columns.text ?? -1] ?? '').filter((text) => text.trim() !== '');
  const hasPrefixes = columns.speaker === undefined && written.filter(splitSpeaker).length > written.length / 2;
  for (const row of rows) {
    const cell = (role: Role): string | null => tidy(row[columns[role] ?? -1] ?? '') || null;
    // A second tab pasted below the first brings its header along, perhaps with the columns in another order.
    if (row.some((name) => name.trim().toLowerCase() === textHeader)) {
      const again = columnsOf(row, chosen);
      if (countOf(again) >= countOf(layout.columns)) columns = again;
      if (columns === again || row.join() === table[layout.firstRow - 1]?.join()) continue;
    }
    // A merged cell is saved on its first row only, so an empty scope goes on from the row above.
    scope = cell('scope') ?? scope;
    const said = cell('text');
    if (said === null && cell('direction') === null) {
      const [title, ...others] = row.map(tidy).filter(Boolean);
      const isTitle =
        title !== undefined && others.length === 0 && title === tidy(row[0] ?? '') && !/^\S*\d\.?$/.test(title);
      if (isTitle && columns.scope === undefined) scope = title;
      continue;
    }
    const prefixed = hasPrefixes ? splitSpeaker(said ?? '') : null;
    const speech = readSpeech(prefixed?.rest ?? said ?? '');
    drafts.push({
      label: cell('id')?.replace(/(?<=\d)[.)]$/, '') ?? speech.taggedId,
      scope,
      speaker: cell('speaker') ?? prefixed?.speaker ?? null,
      direction: joinDirections(cell('direction')?.replace(/^\(([^()]*)\)$/, '$1'), speech.direction),
      language: cell('language'),
      text: speech.text,
    });
  }
  return drafts;
}

/** A tab with this share of its lines in earlier tabs is a copy, or a view such as one actor's lines. */
const COPIED_SHARE = 0.8;

/** Each tab's lines, less those of a copied tab that an earlier one has given. */
export function withoutCopiedTabs(tabs: readonly Draft[][]): Draft[][] {
  const seen = new Set<string>();
  const keyOf = ({ label, speaker, language, text }: Draft): string => JSON.stringify([label, speaker, language, text]);
  return tabs.map((drafts) => {
    const fresh = drafts.filter((draft) => !seen.has(keyOf(draft)));
    for (const draft of drafts) seen.add(keyOf(draft));
    // Two sections may well share their only line.
    return drafts.length > 1 && drafts.length - fresh.length >= COPIED_SHARE * drafts.length ? fresh : drafts;
  });
}
