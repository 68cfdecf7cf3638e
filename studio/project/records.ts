import type { Decision } from '../../core/decision.ts';
import { parseTakeName } from '../../core/matching/file-name.ts';
import { liesIn } from '../../core/regions/region.ts';
import { compareFiles } from '../../core/takes/file-order.ts';
import { sourceKeyOf, type TakeRecord } from '../../core/takes/record.ts';
import type { Database } from '../../db/database.ts';
import { loadRegions } from '../../db/regions.ts';
import { loadStars } from '../../db/stars.ts';
import { loadPresentTakes } from '../../db/takes.ts';
import { loadHearings } from '../../db/transcripts.ts';
import { generationFinder } from '../../db/voice.ts';

const UNDECIDED: Decision = {};

/** In order of file, then of time. With `isWanted`, only those of some files. */
export function loadRecords(
  database: Database,
  decisions: ReadonlyMap<number, Decision>,
  isWanted?: (file: string) => boolean,
): TakeRecord[] {
  const regions = Map.groupBy(loadRegions(database), ({ region }) => region.recordingId);
  const bare = loadPresentTakes(database)
    .filter(({ file }) => isWanted?.(file) ?? true)
    .sort((a, b) => compareFiles(a.file, b.file))
    .flatMap(
      ({
        id,
        file,
        sourceHash,
        stamp,
        problem,
      }): Omit<TakeRecord, 'hearing' | 'decision' | 'starred' | 'generation'>[] => {
        const { slot, version } = parseTakeName(file);
        const whole = { id, file, sourceHash, stamp, slot, version, problem, region: null };
        // Regions are no versions of one another: a second session's reads join the first's as further takes.
        const prefix = version === 1 ? slot : `${slot} v${version}`;
        const parts = regions
          .get(id)
          ?.map((row) => ({ ...whole, ...row, slot: `${prefix} ${row.region.startMs}`, version: 1 }));
        return [whole, ...(parts ?? [])];
      },
    );
  const hearings = loadHearings(database, isWanted && bare.map(sourceKeyOf));
  const stars = loadStars(database);
  const generationOf = generationFinder(database);
  return bare.map((record) => ({
    ...record,
    starred: stars.get(record.sourceHash)?.some((star) => !record.region || liesIn(star, record.region)) ?? false,
    generation: generationOf(record.sourceHash, record.file),
    hearing: hearings.get(sourceKeyOf(record)) ?? null,
    decision: decisions.get(record.id) ?? UNDECIDED,
  }));
}

/** Keeps the objects of the records that have not changed, so that nothing is worked out again for them. */
export function keepUnchanged(known: readonly TakeRecord[], loaded: TakeRecord[]): TakeRecord[] {
  const byId = new Map(known.map((record) => [record.id, record]));
  const essence = ({ file, stamp, problem, hearing, decision, generation, starred }: TakeRecord): string =>
    JSON.stringify([file, stamp, problem, hearing?.transcriptId, hearing?.turns, decision, generation, starred]);
  return loaded.map((record) => {
    const old = byId.get(record.id);
    return old && essence(old) === essence(record) ? old : record;
  });
}
