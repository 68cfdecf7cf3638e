import Papa from 'papaparse';
import { confirmedLine, type ExportedTake } from './exported-take.ts';

export const LOCALIZATION_HEADER = 'Key,Source,Context,Example\r\n';

/** One row for each on-screen line. */
export function localizationRows({ take, name, captions }: ExportedTake): string {
  const line = confirmedLine(take);
  const rows = captions.map((caption, index) => {
    const key = take.kind === 'bark' ? name : `${name}.${index + 1}`;
    const note = [caption.speaker ?? line?.speaker, line?.direction].filter(Boolean).join(': ');
    // Roblox reads single braces as a parameter, and refuses equal texts unless their contexts differ.
    return [key, caption.text.replace(/[{}]/g, '$&$&'), key, note];
  });
  // The library's own pattern misses a formula that spans lines.
  return rows.length === 0 ? '' : `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
