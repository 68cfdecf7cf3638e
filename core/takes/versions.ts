import { narrow } from './narrow.ts';
import type { TakeRecord } from './record.ts';

/**
 * Where a file stands among the versions of its slot.
 * `offered` is a newer version that waits: for its transcript, or for a person because the one in use is approved.
 */
export type Standing = 'in-use' | 'offered' | 'superseded';

/** For the takes of one slot. Files of equal version, such as `3.wav` and `3.flac`, stand together. */
export function standingsOf(versions: readonly TakeRecord[]): Map<number, Standing> {
  const newest = Math.max(...versions.map((record) => record.version));
  const inUse = Math.max(...narrow(versions, PREFERENCES).map((record) => record.version));
  const standingOf = ({ version, decision }: TakeRecord): Standing => {
    if (version === inUse) return 'in-use';
    return version === newest && !decision.approved && !decision.alternate ? 'offered' : 'superseded';
  };
  return new Map(versions.map((record) => [record.id, standingOf(record)]));
}

const PREFERENCES: ((record: TakeRecord) => boolean)[] = [
  ({ decision }) => !decision.alternate,
  ({ decision }) => decision.approved !== undefined,
  ({ hearing }) => hearing !== null,
  ({ problem }) => problem === null,
];
