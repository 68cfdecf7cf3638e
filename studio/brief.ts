import { countsOf } from '../core/counts.ts';
import type { Match } from '../core/match.ts';
import type { ReviewState } from '../core/take.ts';
import { lineStates } from '../core/takes/coverage.ts';
import { summarise, type TakeSummary, takeName } from '../core/takes/summary.ts';
import type { Project } from './project/project.ts';

/** What `wordclock status` prints for a person: counts, and whatever needs one. */
export type Brief = {
  matches: Partial<Record<Match['state'], number>>;
  reviews: Partial<Record<ReviewState, number>>;
  superseded: number;
  aside: number;
  toHear: { name: string; detail: string }[];
  missing: { id: string; text: string }[];
  /** Why takes could not be transcribed. */
  problems: string[];
};

export function briefOf({ derivation, lines, linePickups }: Project): Brief {
  const current: TakeSummary[] = [];
  for (const { standing, take, record } of derivation.byId.values()) {
    if (standing !== 'superseded') current.push(summarise(take, record.problem));
  }
  const aside = derivation.takes.filter((take) => take.aside).length;
  const states = lineStates(lines, current, linePickups);
  return {
    matches: countsOf(current.map(({ match }) => match)),
    reviews: countsOf(current.map(({ review }) => review)),
    superseded: derivation.takes.length - current.length - aside,
    aside,
    toHear: current
      .filter(({ review }) => review === 'doubtful')
      .map((take) => ({ name: takeName(take), detail: take.detail })),
    missing: lines
      .filter(({ key }) => states.get(key) === 'missing')
      .map(({ id, text, direction }) => ({ id, text: text || `(${direction})` })),
    problems: current.flatMap(({ problem }) => problem?.message ?? []),
  };
}
