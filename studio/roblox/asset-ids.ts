import { breakIntoCues } from '../../core/cues/break.ts';
import { parseTakeName } from '../../core/matching/file-name.ts';
import { liesIn } from '../../core/regions/region.ts';
import type { Take } from '../../core/take.ts';
import { spanOf, type TakeRecord } from '../../core/takes/record.ts';
import type { Span } from '../../core/transcript.ts';
import {
  type AssetFinder,
  assetFinder,
  type EarlierTake,
  holdBackRetakes,
  type Played,
} from '../../core/upload/played.ts';
import { clipKey, type Ledger } from '../../core/upload/upload.ts';
import { loadDecisions } from '../../db/edits.ts';
import { scoringReader } from '../../db/scorings.ts';
import { loadKnownTakes } from '../../db/takes.ts';
import { loadHearings } from '../../db/transcripts.ts';
import type { Project } from '../project/project.ts';
import { Journal } from './journal.ts';

/** What the game is to play, and under which asset ids. It decodes nothing and asks Roblox nothing. */
export function playedTakes(project: Project, ledger: Ledger): Played {
  const records = new Journal(project, ledger).read();
  const { takes } = project;
  if (records.uploads.length === 0) return { takes, assetIds: new Map(), heldBack: [] };
  const assetOf = assetFinder(records, ledger === 'live' ? project.settings.group : null);
  const unapproved = takes.filter((take) => take.role !== 'superseded' && assetOf(clipKey(take))?.state !== 'approved');
  return holdBackRetakes(takes, earlierTakes(project, unapproved, assetOf), assetOf);
}

type Past = Pick<TakeRecord, 'id' | 'slot' | 'version' | 'sourceHash' | 'hearing' | 'decision'> & Span;

/** Overwritten and deleted files of these slots. The database keeps their words. */
function goneFiles({ database }: Project, slots: { has: (slot: string) => boolean }): Past[] {
  const gone = loadKnownTakes(database)
    .filter(({ stamp }) => stamp === null)
    .map((take) => ({ ...take, ...parseTakeName(take.file) }))
    .filter(({ slot }) => slots.has(slot));
  if (gone.length === 0) return [];
  const hearings = loadHearings(
    database,
    gone.map(({ sourceHash }) => sourceHash),
  );
  const decisions = loadDecisions(database).takes;
  return gone.map((take) => {
    const hearing = hearings.get(take.sourceHash) ?? null;
    return { ...take, hearing, decision: decisions.get(take.id) ?? {}, startMs: 0, endMs: hearing?.durationMs ?? 0 };
  });
}

/** What these takes replace: earlier versions of their files, and earlier cuts of their regions. */
function earlierTakes(project: Project, successors: readonly Take[], assetOf: AssetFinder): EarlierTake[] {
  const bySlot = new Map(successors.map((take) => [take.slot, take]));
  const bySource = Map.groupBy(successors, (take) => take.sourceHash);
  const inUse = new Set(project.takes.filter((take) => take.role !== 'superseded').map((take) => take.id));
  const retired = project.records
    .filter(({ id }) => !inUse.has(id))
    .map((record) => ({ ...record, ...spanOf(record) }));
  const scoringOf = scoringReader(project.database);

  return [...retired, ...goneFiles(project, bySlot)]
    .filter((past) => assetOf(clipKey(past)))
    .sort((a, b) => a.version - b.version || a.id - b.id)
    .flatMap(({ id, slot, sourceHash, startMs, endMs, hearing, decision }): EarlierTake[] => {
      const span = { startMs, endMs };
      const recut = bySource.get(sourceHash)?.find((take) => liesIn(take, span) && liesIn(span, take));
      const successor = recut ?? bySlot.get(slot);
      if (!hearing || !successor) return [];
      const { kind } = successor;
      const words = decision.words ?? hearing.words;
      const cues = kind === 'bark' ? [] : (decision.cues ?? breakIntoCues(kind, words, hearing.turns ?? []));
      const fitting = (scoringOf(id)?.candidates ?? []).filter(({ score }) => score >= project.settings.minScore);
      const lineKeys =
        typeof decision.lineKey === 'number' ? [decision.lineKey] : fitting.map(({ lineKey }) => lineKey);
      return [{ slot: successor.slot, sourceHash, ...span, words, cues, decision, lineKeys }];
    });
}
