/** A failure that the user can act on. Plain data, because an Error's fields do not survive IPC. */
export type Problem = {
  /** Stable and kebab-case, such as `audio-truncated`: scripts may branch on it. */
  code: string;
  /** What happened, naming the file. */
  message: string;
  /** What to do next. */
  fix: string;
};

export class StudioError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problem.message, options);
    this.problem = problem;
  }
}
