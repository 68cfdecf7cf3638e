import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';
import type { Region } from '../../core/regions/region.ts';
import type { Take } from '../../core/take.ts';
import { isAside, spanOf, type TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import { command } from '../command.ts';
import { levelsOf } from '../phases/levels.ts';
import type { Project } from '../project/project.ts';
import { recordingIdOf, recut } from '../project/recut.ts';
import { seenInput, seenTake } from './seen-take.ts';

/** A changed region is a new take. This is the one to go on with. */
type Outcome = { takeId: number };

/** Shorter than any shout. */
const SHORTEST_REGION_MS = 100;
/** A read every second for five hours. */
const MOST_REGIONS = 20_000;

const time = z.int().nonnegative();
const regionInput = z.object({
  startMs: time,
  endMs: time,
  label: z.string().max(200).nullable(),
  aside: z.boolean().default(false),
});

const refusal = (take: Take, cause: string, fix: string): StudioError =>
  new StudioError({ code: 'region-invalid', message: `${take.file} ${cause}.`, fix });

function barkRecord(project: Project, take: Take): TakeRecord {
  if (take.kind === 'bark') return project.entry(take.id).record;
  throw refusal(
    take,
    `is a ${take.kind}, which is played whole`,
    'To cut it into barks, tie its folder to that kind in Coverage.',
  );
}

/** The takes of a take's file, in order of time. */
function takesOfFile(project: Project, record: TakeRecord): TakeRecord[] {
  const all = [...project.derivation.byId.values()].map((entry) => entry.record);
  return all.filter((other) => recordingIdOf(other) === recordingIdOf(record));
}

function regionLike(take: Take, record: TakeRecord, span: Partial<Span>): Region {
  const region = { ...spanOf(record), ...span, label: record.region?.label ?? null, aside: isAside(record) };
  if (region.endMs - region.startMs >= SHORTEST_REGION_MS) return region;
  throw refusal(take, `would have a region under ${SHORTEST_REGION_MS} ms`, 'Put the cursor further inside the take.');
}

async function replace(
  project: Project,
  label: string,
  old: [TakeRecord, ...TakeRecord[]],
  fresh: Region[],
): Promise<Outcome> {
  const [takeId = old[0].id] = await recut(project, { label, of: old[0], old, fresh, inherits: true });
  return { takeId };
}

export const regionCommands = {
  splitTake: command(seenInput.extend({ atMs: time }), (input, { project }): Promise<Outcome> => {
    const take = seenTake(project, input);
    const record = barkRecord(project, take);
    const atMs = Math.min(Math.max(input.atMs, take.startMs), take.endMs);
    return replace(
      project,
      'Split take',
      [record],
      [regionLike(take, record, { endMs: atMs }), regionLike(take, record, { startMs: atMs })],
    );
  }),

  joinTake: command(seenInput, (input, { project }): Promise<Outcome> => {
    const take = seenTake(project, input);
    const record = barkRecord(project, take);
    const inFile = takesOfFile(project, record);
    const next = inFile[inFile.indexOf(record) + 1];
    if (!next?.hearing) throw refusal(take, 'has no transcribed region after this one', 'Join from the region before.');
    const joined = regionLike(take, record, { endMs: Math.max(take.endMs, spanOf(next).endMs) });
    return replace(project, 'Join takes', [record, next], [{ ...joined, aside: isAside(record) && isAside(next) }]);
  }),

  /** An edge stops at the neighbouring region, or at the end of the file. */
  trimTake: command(
    seenInput.extend({ startMs: z.int().optional(), endMs: z.int().optional() }),
    async (input, { project }): Promise<Outcome> => {
      const { durationMs } = await levelsOf(project, { id: input.takeId });
      const take = seenTake(project, input);
      const record = barkRecord(project, take);
      const inFile = takesOfFile(project, record);
      const [before, after] = [-1, 1].map((step) => inFile[inFile.indexOf(record) + step]?.region);
      const startMs = Math.max(input.startMs ?? take.startMs, Math.min(before?.endMs ?? 0, take.startMs));
      const endMs = Math.min(input.endMs ?? take.endMs, Math.max(after?.startMs ?? durationMs, take.endMs));
      if (startMs === take.startMs && endMs === take.endMs) return { takeId: take.id };
      return replace(project, 'Trim take', [record], [regionLike(take, record, { startMs, endMs })]);
    },
  ),

  setAside: command(seenInput.extend({ aside: z.boolean() }), (input, { project }): Outcome => {
    const take = seenTake(project, input);
    const label = input.aside ? 'Set aside' : 'Bring back';
    project.edit({ label, takes: new Map([[take.id, { ...take.decision, aside: input.aside }]]) });
    return { takeId: take.id };
  }),

  /** Replaces all of a file's regions. One whose span is unchanged keeps its take; the others await a transcription. */
  setRegions: command(
    z.object({ takeId: z.int(), regions: z.array(regionInput).min(1).max(MOST_REGIONS) }),
    async (input, { project }): Promise<Outcome> => {
      const { durationMs } = await levelsOf(project, { id: input.takeId });
      const { take } = project.entry(input.takeId);
      const record = barkRecord(project, take);
      const keyOf = ({ startMs, endMs }: Span): string => `${startMs}-${endMs}`;
      const inside = input.regions.map((region) => ({ ...region, endMs: Math.min(region.endMs, durationMs) }));
      const faulty = inside.find(({ startMs, endMs }) => endMs - startMs < SHORTEST_REGION_MS);
      if (faulty) {
        const cause = `is ${durationMs / 1000} s long, so the region at ${faulty.startMs / 1000} s would be under ${SHORTEST_REGION_MS} ms`;
        throw refusal(take, cause, 'Check that the regions are for this recording.');
      }
      const wanted = new Map(inside.map((region) => [keyOf(region), region]));
      const { kept = [], old = [] } = Object.groupBy(takesOfFile(project, record), ({ region }) =>
        region && wanted.has(keyOf(region)) ? 'kept' : 'old',
      );
      const also = new Map(
        kept.map((one) => [one.id, { ...one.decision, aside: wanted.get(keyOf(spanOf(one)))?.aside }]),
      );
      for (const one of kept) wanted.delete(keyOf(spanOf(one)));
      const fresh = [...wanted.values()].sort((a, b) => a.startMs - b.startMs);
      const [firstNew = take.id] = await recut(project, {
        label: 'Import regions',
        of: record,
        old,
        fresh,
        inherits: false,
        also,
      });
      return { takeId: kept[0]?.id ?? firstNew };
    },
  ),
};
