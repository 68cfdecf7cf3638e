import { hash } from 'node:crypto';
import type { Line } from '../../core/line.ts';
import { SCORING_VERSION, scoreTake } from '../../core/matching/score.ts';
import type { Scorer } from '../../core/takes/match-group.ts';
import { type Database, saveToCache } from '../../db/database.ts';
import { type Scoring, saveScorings, scoringReader } from '../../db/scorings.ts';

/** Candidates are kept in the database, so opening a project or moving a threshold scores nothing again. */
export function openScoreCache(database: Database): { score: Scorer; save: () => void } {
  const stored = scoringReader(database);
  const unsaved = new Map<number, Scoring>();
  const digests = new WeakMap<readonly Line[], string>();

  function digestOf(lines: readonly Line[]): string {
    const digest =
      digests.get(lines) ?? hash('sha1', JSON.stringify([SCORING_VERSION, lines.map((line) => [line.key, line.text])]));
    digests.set(lines, digest);
    return digest;
  }

  return {
    score(takeId, text, lines) {
      const linesDigest = digestOf(lines);
      const known = unsaved.get(takeId) ?? stored(takeId);
      if (known?.text === text && known.linesDigest === linesDigest) return known.candidates;
      const scoring = { text, linesDigest, candidates: scoreTake(text, lines) };
      unsaved.set(takeId, scoring);
      return scoring.candidates;
    },
    save() {
      if (unsaved.size > 0) saveToCache(database, () => saveScorings(database, unsaved));
      unsaved.clear();
    },
  };
}
