import type { TakeRecord } from './record.ts';

/**
 * The records that are takes now: a file's regions where it has any, and otherwise the whole file.
 * Only barks are cut up, so tying a folder to another kind makes its files whole again.
 */
export function standingRecords(records: readonly TakeRecord[], isBark: (record: TakeRecord) => boolean): TakeRecord[] {
  const stands = (record: TakeRecord): boolean =>
    record.region !== null && (record.decision.stands ?? !record.region.byHand) && isBark(record);
  const cutUp = new Set(records.filter(stands).map((record) => record.region?.recordingId));
  return records.filter((record) => (record.region ? stands(record) : !cutUp.has(record.id)));
}
