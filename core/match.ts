/** A line that a take may be a read of. Scores run from 0 to 100. */
export type Candidate = {
  lineKey: number;
  /** The better of `token_sort_ratio` and `partial_ratio`. */
  rawScore: number;
  /** The adjusted score, to which the thresholds apply. */
  score: number;
};

export type MatchDoubt =
  | 'low-score'
  | 'low-margin'
  /** The take reads a line that another take holds. */
  | 'line-taken'
  /** Nothing in the scope resembles the take. */
  | 'no-line';

export type Match = (
  | { state: 'auto'; lineKey: number }
  /** A null line is a person's "not in the script". */
  | { state: 'manual'; lineKey: number | null }
  /** The line is only a suggestion. */
  | { state: 'review'; lineKey: number | null; doubt: MatchDoubt }
  /** There is nothing to match: no transcript yet, no script, or a kind that has no lines. */
  | { state: 'none'; lineKey: null }
) & {
  /** Best first, with all evidence counted. */
  candidates: Candidate[];
  /** The id of another line, which the file's name or its slate points to. */
  namedLine?: string;
};

export type MatchThresholds = { minScore: number; minMargin: number };
