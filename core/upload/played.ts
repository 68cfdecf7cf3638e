import type { Take } from '../take.ts';
import { takeName } from './names.ts';
import { clipKey, latestGroup, type Records, standingUploads, type Upload } from './upload.ts';

export type Played = {
  /** The takes to export. One that is held back carries the words and times of the audio that still plays. */
  takes: Take[];
  /** By take id. */
  assetIds: Map<number, string>;
  /** The files whose slot or line still plays an earlier take. */
  heldBack: string[];
};

/** What an earlier take of a slot lends to the one that replaces it. */
export type EarlierTake = Pick<Take, 'slot' | 'sourceHash' | 'startMs' | 'endMs' | 'words' | 'cues' | 'decision'> & {
  /** The lines that it may be a read of. Empty when that is not known. */
  lineKeys: number[];
};

export type AssetFinder = (key: string) => Upload | undefined;

/** Finds a clip's asset, if it has one that plays or may come to. The given group's comes before any other's. */
export function assetFinder({ uploads, clips }: Records, group: string | null): AssetFinder {
  const playable = uploads.filter(({ state }) => state === 'approved' || state === 'pending');
  const preferred = group ?? latestGroup(uploads);
  const inGroup = standingUploads(playable.filter((upload) => upload.group === preferred));
  const anywhere = standingUploads(playable);
  return (key) => inGroup.get(clips.get(key) ?? '') ?? anywhere.get(clips.get(key) ?? '');
}

/**
 * Players hear nothing of an asset until it is approved, so until then a retake's module keeps the earlier take:
 * its id together with its words, since the new words would not fit the old sound. `earlier` is oldest first.
 */
export function holdBackRetakes(
  current: readonly Take[],
  earlier: readonly EarlierTake[],
  assetOf: AssetFinder,
): Played {
  const isApproved = (take: Take | EarlierTake): boolean => assetOf(clipKey(take))?.state === 'approved';
  const bySlot = Map.groupBy(earlier.filter(isApproved), (take) => take.slot);
  const heldBack: string[] = [];

  const takes = current.map((take): Take => {
    if (take.role === 'superseded' || isApproved(take)) return take;
    // A file overwritten with another line is no retake: the old sound would play as the new line.
    const sameLine = (bySlot.get(take.slot) ?? []).filter(
      ({ lineKeys }) => lineKeys.length === 0 || !take.line || lineKeys.includes(take.line.key),
    );
    const old = sameLine.findLast(({ decision }) => !decision.alternate) ?? sameLine.at(-1);
    if (!old) return take;
    heldBack.push(takeName(take));
    const { sourceHash, startMs, endMs, words, cues, decision } = old;
    const review = decision.approved ? 'heard' : 'auto';
    return { ...take, sourceHash, startMs, endMs, words, cues, decision, review, flags: [] };
  });

  // A retake under another name has a module of its own, so there it is the line that stays with the earlier read.
  const reads = takes.filter((take) => take.line && take.role !== 'superseded');
  const swaps = new Map<Take, Take>();
  for (const ofLine of Map.groupBy(reads, (take) => take.line?.key).values()) {
    const chosen = ofLine.find((take) => take.role === 'chosen');
    const approved = ofLine.find(
      (read) => isApproved(read) && (read.match.state !== 'review' || read.match.doubt === 'line-taken'),
    );
    if (!chosen || !approved || isApproved(chosen)) continue;
    heldBack.push(takeName(chosen));
    swaps.set(chosen, { ...chosen, role: 'alternate' });
    swaps.set(approved, { ...approved, role: 'chosen', match: chosen.match });
  }

  const assetIds = new Map<number, string>();
  for (const take of takes) {
    const assetId = assetOf(clipKey(take))?.assetId;
    if (assetId) assetIds.set(take.id, assetId);
  }
  return { takes: takes.map((take) => swaps.get(take) ?? take), assetIds, heldBack };
}
