import type { Flag } from '../../core/flag.ts';
import { diffWords } from '../../core/review/diff.ts';
import { needsListening } from '../../core/review/severity.ts';
import type { Answered } from './lines.ts';
import { percent } from './percent.ts';

/** Per heard word, whether it differs from the publisher's text; and where words of that text are missing. */
function errorsOf({ take, spoken }: Answered): { isWrong: boolean[]; missingAt: number[] } {
  const differences = diffWords(take.words, spoken);
  return {
    isWrong: differences.flatMap(({ kind, wordCount }) => Array<boolean>(wordCount).fill(kind !== 'same')),
    missingAt: differences.filter(({ kind }) => kind === 'omitted').map(({ firstWord }) => firstWord),
  };
}

/** A word reaches the queue when a flag that needs listening covers it. A doubtful match covers all of a take's words. */
export function measureQueue(answered: readonly Answered[]): void {
  const words: { isWrong: boolean; isQueued: boolean }[] = [];
  const takes: { isWrong: boolean; isQueued: boolean }[] = [];
  const verdicts: { reason: string; isWrong: boolean }[] = [];
  for (const answer of answered) {
    const { take } = answer;
    const { isWrong, missingAt } = errorsOf(answer);
    const queued = take.flags.filter(needsListening);
    const covers = ({ firstWord, lastWord }: Flag, at: number): boolean =>
      at >= (firstWord ?? 0) && at <= (lastWord ?? -1);
    const isDoubtful = take.match.state === 'review';
    words.push(
      ...isWrong.map((wrong, at) => ({
        isWrong: wrong,
        isQueued: isDoubtful || queued.some((flag) => covers(flag, at)),
      })),
    );
    takes.push({ isWrong: isWrong.includes(true) || missingAt.length > 0, isQueued: queued.length > 0 });
    for (const flag of take.flags) {
      const gapAt = take.words.filter((word) => word.startMs < flag.endMs).length;
      const isError =
        flag.firstWord === null ? missingAt.includes(gapAt) : isWrong.some((wrong, at) => wrong && covers(flag, at));
      verdicts.push({ reason: flag.reason, isWrong: isError });
    }
  }
  const queuedShare = (items: typeof words, isWrong: boolean): string => {
    const group = items.filter((item) => item.isWrong === isWrong);
    return percent(group.filter((item) => item.isQueued).length, group.length);
  };
  const rightShare = (reason: string, isWrong: boolean): string => {
    const group = verdicts.filter((verdict) => verdict.reason === reason);
    return percent(group.filter((verdict) => verdict.isWrong === isWrong).length, group.length);
  };
  console.table({
    'wrong words in the queue': queuedShare(words, true),
    'right words in the queue': queuedShare(words, false),
    'takes with an error in the queue': queuedShare(takes, true),
    'takes without one in the queue': queuedShare(takes, false),
    '"probably misheard" is right': rightShare('misheard', true),
    '"probably improvised" is right': rightShare('improvised', false),
  });
}
