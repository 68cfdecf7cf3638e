import type { Take } from '../../core/take.ts';
import type { TakeSummary } from '../../core/takes/summary.ts';
import type { Span } from '../../core/transcript.ts';
import { heardMs } from '../audio/player.ts';
import { call } from '../client.ts';
import { goTo, upToDate } from '../state/navigation.ts';
import { openProject } from '../state/project.ts';
import { seen, useReview } from '../state/review.ts';
import { openDialog } from '../state/view.ts';
import { LabelsDialog } from './LabelsDialog.tsx';

/** The takes that were cut from the same recording, in order of time. */
export function regionsOf(takes: ReadonlyMap<number, TakeSummary>, { recordingId }: Take): TakeSummary[] {
  const regions = recordingId === null ? [] : [...takes.values()].filter((take) => take.recordingId === recordingId);
  return regions.sort((a, b) => a.startMs - b.startMs);
}

/** A changed region is a new take, so the screen has to follow it. */
export async function follow(change: Promise<{ takeId: number }>): Promise<void> {
  const { takeId } = await change;
  await upToDate();
  await goTo(`take:${takeId}`, { quiet: true });
}

export const trim = (take: Take, edge: keyof Span, sourceMs: number): Promise<void> =>
  follow(call('trimTake', { ...seen(take), [edge]: Math.round(sourceMs) }));

/** Unlike work on words, this also serves a take that is still to be transcribed. */
function onTake(work: (take: Take) => unknown): () => unknown {
  return () => {
    const take = useReview.getState().detail?.take;
    return take && work(take);
  };
}

const onRegion = (work: (take: Take) => unknown): (() => unknown) =>
  onTake((take) => take.recordingId !== null && work(take));

const stepRegion = (step: 1 | -1): (() => unknown) =>
  onRegion((take) => {
    const regions = regionsOf(openProject().takes, take);
    const next = regions[regions.findIndex(({ id }) => id === take.id) + step];
    return next && goTo(`take:${next.id}`);
  });

export const regionActions = {
  previousRegion: stepRegion(-1),
  nextRegion: stepRegion(1),
  splitTake: onTake((take) => follow(call('splitTake', { ...seen(take), atMs: Math.round(heardMs()) }))),
  joinTake: onRegion((take) => follow(call('joinTake', seen(take)))),
  trimStart: onRegion((take) => trim(take, 'startMs', heardMs())),
  trimEnd: onRegion((take) => trim(take, 'endMs', heardMs())),
  setAside: onRegion((take) => follow(call('setAside', { ...seen(take), aside: !take.aside }))),
  labels: onTake((take) => openDialog(<LabelsDialog take={take} />)),
};
