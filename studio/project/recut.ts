import type { Decision } from '../../core/decision.ts';
import { gather, inherit } from '../../core/regions/recut.ts';
import type { Region } from '../../core/regions/region.ts';
import { sourceKeyOf, type TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import { inTransaction } from '../../db/database.ts';
import { addRegion } from '../../db/regions.ts';
import { addTranscript, loadHearings } from '../../db/transcripts.ts';
import { readSpans } from '../phases/read-take.ts';
import type { Project } from './project.ts';

export type Recut = {
  label: string;
  /** Any take of the file. */
  of: TakeRecord;
  old: TakeRecord[];
  fresh: Region[];
  /** Whether the new regions take their words from the old. Otherwise they wait for a transcription. */
  inherits: boolean;
  /** Further decisions for the same step of undo. */
  also?: ReadonlyMap<number, Decision>;
};

export const recordingIdOf = (record: TakeRecord): number => record.region?.recordingId ?? record.id;

/** Replaces takes of one file by new regions, as one edit. Gives the new takes' ids. */
export async function recut(project: Project, { label, of, old, fresh, inherits, also }: Recut): Promise<number[]> {
  const { database } = project;
  const recordingId = recordingIdOf(of);
  // Regions that were cut away still have their words, so a trim can be drawn out again.
  const others = project.records.filter(
    (record) => recordingIdOf(record) === recordingId && record.hearing && !old.includes(record),
  );
  const donors = [...old, ...others.sort((a, b) => b.id - a.id)];
  const audios = inherits
    ? await Array.fromAsync(readSpans(project, of, fresh), ({ samples: _samples, ...format }) => format)
    : [];

  function inheritTranscript(span: Span, format: (typeof audios)[number] | undefined): void {
    const key = sourceKeyOf({ sourceHash: of.sourceHash, region: span });
    if (!of.hearing || !format || loadHearings(database, [key]).size > 0) return;
    const { model, language, device } = of.hearing;
    const words = gather(donors, span, ({ hearing }) => hearing?.words ?? []);
    const doubts = gather(donors, span, ({ hearing }) => hearing?.doubts ?? []);
    const settings = JSON.stringify({ cutFrom: old.map(({ hearing }) => hearing?.transcriptId) });
    addTranscript(
      database,
      { hash: key, ...format },
      { words, doubts, language, device, acoustics: null },
      { model, settings },
    );
  }

  // The new rows mean nothing until the edit below makes them stand, so a crash between the two loses nothing.
  const takes = new Map<number, Decision>();
  inTransaction(database, () => {
    for (const [index, region] of fresh.entries()) {
      inheritTranscript(region, audios[index]);
      const id = addRegion(database, { ...region, recordingId, byHand: true });
      takes.set(id, inherits ? inherit(old, donors, region) : { stands: true });
    }
  });
  const ids = [...takes.keys()];
  for (const { id, region, decision } of old) if (region) takes.set(id, { ...decision, stands: false });
  project.reload();
  project.edit({ label, takes: new Map([...takes, ...(also ?? [])]) });
  return ids;
}
