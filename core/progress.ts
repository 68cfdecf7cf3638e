/** Where a long job stands. */
export type Progress = {
  /** Such as `Downloading small` or `Transcribing`. */
  phase: string;
  /** May have a fraction, for a long take that is partly done. */
  done: number;
  total: number;
  unit: 'bytes' | 'files' | 'takes' | 'steps';
};

/** How a long job reports to whoever started it, and learns that it is cancelled. */
export type Job = {
  signal: AbortSignal;
  progress: (progress: Progress) => void;
  /** Something the user must be told although the job goes on, such as a fall back to the CPU. */
  announce: (notice: string) => void;
};
