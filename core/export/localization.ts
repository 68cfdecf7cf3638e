import Papa from 'papaparse';
import { needsTranslation } from '../booth/translation.ts';
import { confirmedLine, type ExportedTake } from './exported-take.ts';

/** One on-screen line. `note` gives its speaker and direction. */
export type LocalizedLine = { key: string; text: string; note: string; language: string | null };

export type Translation = { text: string; approved: boolean };
/** By language, then by the original text. */
export type Translations = ReadonlyMap<string, ReadonlyMap<string, Translation>>;

/** About a millisecond's work. */
const ROWS_PER_PIECE = 500;

export function localizedLines({ take, name, captions }: Omit<ExportedTake, 'audio'>): LocalizedLine[] {
  const line = confirmedLine(take);
  return captions.map(({ text, speaker }, index) => ({
    key: take.kind === 'bark' ? name : `${name}.${index + 1}`,
    text,
    note: [speaker ?? line?.speaker, line?.direction].filter(Boolean).join(': '),
    language: take.language,
  }));
}

/** Roblox reads single braces as a parameter. */
const literal = (text: string): string => text.replace(/[{}]/g, '$&$&');

// The library's own pattern misses a formula that spans lines.
const csv = (rows: string[][]): string => `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;

/** The table in pieces, with a column for each language that has translations. */
export function* localizationTable(lines: readonly LocalizedLine[], translations: Translations): Generator<string> {
  const columns = [...translations].filter(([, known]) => lines.some(({ text }) => known.has(text)));
  const rowOf = ({ key, text, note, language }: LocalizedLine): string[] => {
    const cells = columns.map(([target, known]) =>
      needsTranslation(language, target) ? known.get(text) : { text, approved: true },
    );
    // Any further column would be read as a language, and players never see the example.
    const unapproved = columns.filter((_, at) => cells[at]?.approved === false).map(([target]) => target);
    const mark = unapproved.length > 0 ? `[machine translation: ${unapproved.join(' ')}]` : '';
    // Roblox refuses equal texts unless their contexts differ.
    return [key, literal(text), key, `${note} ${mark}`.trim(), ...cells.map((cell) => literal(cell?.text ?? ''))];
  };
  yield csv([['Key', 'Source', 'Context', 'Example', ...columns.map(([target]) => target)]]);
  for (let at = 0; at < lines.length; at += ROWS_PER_PIECE) yield csv(lines.slice(at, at + ROWS_PER_PIECE).map(rowOf));
}
