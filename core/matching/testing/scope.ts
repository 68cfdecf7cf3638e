import type { Line } from '../../line.ts';
import { assignScope } from '../assign.ts';
import { scoreTake } from '../score.ts';

/** Lines keyed and labelled from 1. */
export function linesOf(...lines: (string | Partial<Line>)[]): Line[] {
  return lines.map((line, index) => ({
    key: index + 1,
    id: `${index + 1}`,
    label: `${index + 1}`,
    scope: 'boat',
    speaker: null,
    direction: null,
    language: null,
    text: '',
    ...(typeof line === 'string' ? { text: line } : line),
  }));
}

type Heard = string | { text: string; file?: string; language?: string; decided?: number | null };

export function matchAll(takes: Heard[], lines: Line[], thresholds = { minScore: 80, minMargin: 8 }) {
  const scored = takes.map((heard, id) => {
    const take = typeof heard === 'string' ? { text: heard } : heard;
    // Names that neither hold a label nor sort in the order given.
    return {
      id,
      file: `boat/rec${9000 + ((id * 37) % 11)}x${'abc'[id % 3]}.wav`,
      ...take,
      candidates: scoreTake(take.text, lines),
    };
  });
  const matches = assignScope(scored, lines, thresholds);
  return scored.flatMap(({ id }) => matches.get(id) ?? []);
}

/** Each take's outcome, such as `auto 2` or `low-margin 1`. */
export const outcomes = (...args: Parameters<typeof matchAll>) =>
  matchAll(...args).map((match) => `${match.state === 'review' ? match.doubt : match.state} ${match.lineKey}`);
