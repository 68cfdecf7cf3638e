import type { Line } from '../line.ts';
import type { Candidate, Match, MatchThresholds } from '../match.ts';
import { assignScope } from '../matching/assign.ts';
import { textOf } from '../transcript.ts';
import { type TakeRecord, wordsOf } from './record.ts';

export type Scorer = (takeId: number, text: string, lines: readonly Line[]) => Candidate[];

/** Matches the transcribed takes that share a scope. `lineByKey` is the whole script, where a person may choose. */
export function matchGroup(
  records: readonly TakeRecord[],
  lines: readonly Line[],
  context: { lineByKey: ReadonlyMap<number, Line>; thresholds: MatchThresholds; score: Scorer },
): Map<number, Match> {
  const inScope = new Set(lines.map((line) => line.key));
  const takes = records.map((record) => {
    const text = textOf(wordsOf(record));
    const chosen = chosenLine(record, context.lineByKey);
    // An alternate, or a take given a line elsewhere, holds none of this scope's lines.
    const holdsNone = typeof chosen === 'number' && (record.decision.alternate || !inScope.has(chosen));
    const candidates = context.score(record.id, text, lines);
    // A recording's name says who speaks, but only a slate says which line a region of it is.
    const file = record.region ? `${record.file}/${record.region.label?.replaceAll('/', ' ') ?? ''}.wav` : record.file;
    return {
      id: record.id,
      file,
      text,
      language: record.hearing?.language,
      candidates,
      decided: holdsNone ? null : chosen,
    };
  });
  const matches = assignScope(takes, lines, context.thresholds);
  for (const record of records) {
    const lineKey = chosenLine(record, context.lineByKey);
    const candidates = matches.get(record.id)?.candidates ?? [];
    if (lineKey !== undefined) matches.set(record.id, { state: 'manual', lineKey, candidates });
  }
  return matches;
}

/** The match of a take that is not scored: it has no lines to choose from or no transcript, is superseded, or was made for its line. */
export function unscoredMatch(record: TakeRecord, lineByKey: ReadonlyMap<number, Line>): Match {
  const lineKey = chosenLine(record, lineByKey);
  if (typeof lineKey === 'number') return { state: 'manual', lineKey, candidates: [] };
  if (lineKey === null && record.generation) return { state: 'manual', lineKey, candidates: [] };
  const madeFor = record.generation && lineByKey.get(record.generation.lineKey);
  return madeFor ? { state: 'auto', lineKey: madeFor.key, candidates: [] } : UNMATCHED;
}

const UNMATCHED: Match = { state: 'none', lineKey: null, candidates: [] };

/** A choice of a line that has since been cut counts as no choice. */
function chosenLine({ decision }: TakeRecord, lineByKey: ReadonlyMap<number, Line>): number | null | undefined {
  return typeof decision.lineKey === 'number' && !lineByKey.has(decision.lineKey) ? undefined : decision.lineKey;
}

export function sameMatch(a: Match, b: Match): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
