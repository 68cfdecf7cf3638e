import { StudioError } from '../problem.ts';

/** Three hours of one-second reads are 10,800 labels and about 1 MB. */
export const MOST_LABELS = 20_000;
export const MOST_LABEL_BYTES = 5_000_000;

export const labelsTooLarge = (name: string): StudioError =>
  new StudioError({
    code: 'labels-too-large',
    message: `${name} is over the limit of ${MOST_LABELS} labels or ${MOST_LABEL_BYTES / 1e6} MB.`,
    fix: 'Check that it is a label file, or split the recording.',
  });
