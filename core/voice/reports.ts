/** The Markdown reports of generated voice. */
import { plain } from '../export/report.ts';
import { counted } from '../progress-text.ts';
import { describeNeed, type Need } from './needs.ts';
import {
  type Comparison,
  METRIC_NAMES,
  METRICS,
  type Means,
  meansOf,
  type RunPiece,
  showMetric,
  weakCount,
} from './runs.ts';

/** One candidate of the reference bench. */
export type Ranked = { name: string; pieces: number; weak: number; score: number; means: Means };

/** Padded, so that it also reads well in a terminal. */
function table(rows: readonly string[][]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, Math.min(40, row[column]?.length ?? 0)), 3),
  );
  const [header = [], ...body] = cells;
  return [header, widths.map((width) => '-'.repeat(width)), ...body].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`,
  );
}

const section = (title: string, rows: string[][]): string[] =>
  rows.length > 1 ? ['', `## ${title}`, '', ...table(rows)] : [];
const LABELS = METRIC_NAMES.map((name) => METRICS[name].label);
const cellsOf = (means: Means): string[] => METRIC_NAMES.map((name) => showMetric(name, means[name]));
const nameOf = ({ line, index }: RunPiece): string => (index === 0 ? line : `${line}, piece ${index + 1}`);

export function runReport(run: number, pieces: readonly RunPiece[], needs: readonly Need[]): string[] {
  const rowsOf = (some: readonly RunPiece[]): string[][] => [
    ['Line', 'Text', 'Heard', 'Faults', 'Wrongly stressed', 'Seed', 'Score', ...LABELS],
    ...some.map((piece) => [
      nameOf(piece),
      piece.text,
      piece.heard,
      piece.faults.join(', '),
      piece.misplaced.join(', '),
      String(piece.seed),
      piece.score.toFixed(2),
      ...cellsOf(piece.metrics),
    ]),
  ];
  return [
    `# Generated voice, run ${run}`,
    '',
    `${counted(pieces.length, 'piece')}, of which ${weakCount(pieces)} did not pass. The means:`,
    '',
    ...table([LABELS, cellsOf(meansOf(pieces))]),
    ...section('Words that may need a lexicon entry', [
      ['Word', 'Why', 'Lines'],
      ...needs.map((need) => [need.word, describeNeed(need), need.lines.join(', ')]),
    ]),
    ...section('Pieces that did not pass', rowsOf(pieces.filter(({ faults }) => faults.length > 0))),
    ...section('Pieces that passed', rowsOf(pieces.filter(({ faults }) => faults.length === 0))),
  ];
}

export function comparisonReport(earlier: number, later: number, { shared, rows, changed }: Comparison): string[] {
  const [was, is] = [`Run ${earlier}`, `Run ${later}`];
  const outcome = (piece: RunPiece): string =>
    `${piece.heard} (${[piece.score.toFixed(2), ...piece.faults].join(', ')})`;
  return [
    `# Run ${earlier} and run ${later}`,
    '',
    `${counted(shared, 'piece')} in both, ${changed.length} with another take.`,
    '',
    ...table([['Measure', was, is], ...rows.map(({ label, before, after }) => [label, before, after])]),
    ...section('Pieces with another take: what was heard, and its score', [
      ['Line', was, is],
      ...changed.map(({ before, after }) => [nameOf(after), outcome(before), outcome(after)]),
    ]),
  ];
}

export const benchReport = (part: string, ranking: readonly Ranked[]): string[] => [
  `# Voices for ${plain(part)}`,
  '',
  ...table([
    ['Rank', 'Candidate', 'Passed', 'Score', ...LABELS],
    ...ranking.map(({ name, pieces, weak, score, means }, at) => [
      String(at + 1),
      name,
      `${pieces - weak} of ${pieces}`,
      score.toFixed(2),
      ...cellsOf(means),
    ]),
  ]),
];
