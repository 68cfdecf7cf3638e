import type { Flag, FlagReason } from '../flag.ts';

/** Worst first: a reversed meaning, then a possibly wrong line, then wrong words, then what is only worth knowing. */
const SEVERITY: Record<FlagReason, number> = {
  'changed-negation': 100,
  'changed-number': 95,
  'low-margin': 90,
  'low-score': 85,
  'no-line': 80,
  'line-taken': 75,
  misnamed: 72,
  'changed-name': 70,
  'line-changed': 65,
  retake: 60,
  'weak-piece': 58,
  'repeated-read': 55,
  loop: 50,
  'word-without-sound': 45,
  'sound-without-words': 40,
  misheard: 35,
  'low-confidence': 30,
  'cut-off': 28,
  clipping: 26,
  'dead-channel': 24,
  loudness: 20,
  improvised: 10,
};

/** Higher is worse. */
export const severityOf = (reason: FlagReason): number => SEVERITY[reason];

/** Whether a flag puts its take in the queue. Subtitles show what was said, so a clear improvisation is only listed. */
export const needsListening = (flag: Pick<Flag, 'reason'>): boolean => flag.reason !== 'improvised';
