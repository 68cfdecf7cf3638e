import Papa from 'papaparse';
import { StudioError } from '../problem.ts';
import type { Span } from '../transcript.ts';
import { readLabelText } from './label-text.ts';
import { labelsTooLarge, MOST_LABELS } from './limits.ts';
import { clockTime, parseTime } from './time.ts';

export type LabelledRegion = Span & { label: string | null; aside: boolean };

/** A region that was dragged to the end of the audio may pass it by this much, through rounding or an MP3's padding. */
const OVERHANG_MS = 100;

type Row = { row: number; start: string; end: string; text: string };
type Mark = Span & { row: number; text: string };

const fault = (code: string, message: string, fix: string): StudioError => new StudioError({ code, message, fix });

/** REAPER's region list, found by its header. Null when there is none. */
function reaperRows(lines: string[], name: string): Row[] | null {
  const headerAt = lines.findIndex((line) => /(?:^|[,;\t])[" ]*start[" ]*[,;\t]/i.test(line) && /\bend\b/i.test(line));
  // A label's own words may look like a header, but they come after its times.
  if (headerAt < 0 || /^\s*\d/.test(lines[headerAt] ?? '')) return null;
  const delimiter = /start[" ]*([,;\t])/i.exec(lines[headerAt] ?? '')?.[1];
  const { data, errors } = Papa.parse<string[]>(lines.slice(headerAt).join('\n'), { delimiter });
  if (errors[0]) {
    const where = `Row ${headerAt + 1 + (errors[0].row ?? 0)} of ${name}`;
    throw fault('labels-unreadable', `${where} has a quotation mark out of place.`, 'Export the list again.');
  }
  const [header = [], ...rows] = data;
  const titles = header.map((title) => title.trim().toLowerCase());
  return rows.flatMap((cells, index) => {
    const cell = (title: string): string => cells[titles.indexOf(title)]?.trim() ?? '';
    if (cells.every((text) => text.trim() === '')) return [];
    return { row: headerAt + index + 2, start: cell('start'), end: cell('end'), text: cell('name') };
  });
}

/** A row that starts with a backslash gives the frequencies of the label above it. */
function audacityRows(lines: string[]): Row[] {
  return lines.flatMap((line, index) => {
    if (/^\s*(?:\\|$)/.test(line)) return [];
    // Audacity writes tabs and no quotes. A list that was typed has spaces, and a spreadsheet may add quotes.
    const cells = line.includes('\t') ? line.split('\t') : line.trim().split(/ +/);
    const [start = '', second = '', ...rest] = cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
    // Old versions wrote points as a start and a text.
    const [end = '', ...words] = /^\d|^$/.test(second) ? [second, ...rest] : ['', second, ...rest];
    return { row: index + 1, start, end, text: words.join(' ').trim() };
  });
}

function markOf({ row, start, end, text }: Row, name: string): Mark {
  const timeOf = (written: string): number => {
    const ms = parseTime(written);
    if (ms !== null) return ms;
    throw fault(
      'labels-unreadable',
      `Row ${row} of ${name} has "${written.slice(0, 40)}" where a time should be.`,
      "Give Audacity's label file, or REAPER's region list exported with the ruler set to Minutes:Seconds.",
    );
  };
  return { row, text, startMs: timeOf(start), endMs: timeOf(end || start) };
}

function checkFit(mark: Mark, previous: Mark | undefined, name: string, durationMs: number): void {
  const misfit = (cause: string, fix: string): StudioError =>
    fault('labels-misplaced', `Row ${mark.row} of ${name} ${cause}.`, fix);
  if (mark.startMs >= durationMs || mark.endMs > durationMs + OVERHANG_MS) {
    throw misfit(
      `lies past the end of the recording, which lasts ${clockTime(durationMs)}`,
      'Check that the labels are for this recording, that it starts at 0 in the editor, and that times are not samples.',
    );
  }
  if (mark.endMs <= mark.startMs) throw misfit('does not end after it starts', 'Correct or delete that label.');
  if (previous && mark.startMs < previous.endMs) {
    throw misfit(`overlaps row ${previous.row}`, 'Keep one label for each read.');
  }
}

/**
 * Reads Audacity labels or a REAPER region list, in order of time. Among regions, point markers are notes and are
 * counted but left out. Points alone each start a region that runs to the next, as in Audacity's own export.
 */
export function readLabels(
  text: string,
  name: string,
  durationMs: number,
): { regions: LabelledRegion[]; pointsLeftOut: number } {
  const lines = text.split(/\r\n?|\n/);
  const rows = reaperRows(lines, name) ?? audacityRows(lines);
  if (rows.length > MOST_LABELS) throw labelsTooLarge(name);
  if (rows.length === 0) throw fault('labels-empty', `${name} holds no labels.`, 'Export the labels again.');

  const marks = rows.map((row) => markOf(row, name)).sort((a, b) => a.startMs - b.startMs);
  const ranges = marks.filter((mark) => mark.endMs !== mark.startMs);
  const spans =
    ranges.length > 0 ? ranges : marks.map((mark, at) => ({ ...mark, endMs: marks[at + 1]?.startMs ?? durationMs }));
  const regions = spans.map((mark, at) => {
    checkFit(mark, spans[at - 1], name, durationMs);
    return { startMs: mark.startMs, endMs: Math.min(mark.endMs, durationMs), ...readLabelText(mark.text) };
  });
  return { regions, pointsLeftOut: marks.length - spans.length };
}
