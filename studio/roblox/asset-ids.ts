import { breakIntoCues } from '../../core/cues/break.ts';
import { parseTakeName } from '../../core/matching/file-name.ts';
import type { Take } from '../../core/take.ts';
import { assetFinder, type EarlierTake, holdBackRetakes, type Played } from '../../core/upload/played.ts';
import { clipKey, type Ledger } from '../../core/upload/upload.ts';
import { loadDecisions } from '../../db/edits.ts';
import { loadScorings } from '../../db/scorings.ts';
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
  return holdBackRetakes(takes, earlierTakes(project, unapproved), assetOf);
}

/** The superseded, overwritten and deleted takes of these takes' slots. The database keeps the words of them all. */
function earlierTakes(project: Project, successors: readonly Take[]): EarlierTake[] {
  const { database } = project;
  const kinds = new Map(successors.map(({ slot, kind }) => [slot, kind]));
  const inUse = new Set(project.takes.filter((take) => take.role !== 'superseded').map((take) => take.id));
  const earlier = loadKnownTakes(database)
    .filter(({ id }) => !inUse.has(id))
    .map((take) => ({ ...take, ...parseTakeName(take.file) }))
    .filter(({ slot }) => kinds.has(slot))
    .sort((a, b) => a.version - b.version || a.id - b.id);
  if (earlier.length === 0) return [];

  const decisions = loadDecisions(database).takes;
  const scorings = loadScorings(database);
  return earlier.flatMap(({ id, slot, sourceHash }): EarlierTake[] => {
    const hearing = loadHearings(database, sourceHash).get(sourceHash);
    const kind = kinds.get(slot);
    if (!hearing || !kind) return [];
    const decision = decisions.get(id) ?? {};
    const words = decision.words ?? hearing.words;
    const cues = kind === 'bark' ? [] : (decision.cues ?? breakIntoCues(kind, words, hearing.turns ?? []));
    const fitting = (scorings.get(id)?.candidates ?? []).filter(({ score }) => score >= project.settings.minScore);
    const lineKeys = typeof decision.lineKey === 'number' ? [decision.lineKey] : fitting.map(({ lineKey }) => lineKey);
    return [{ slot, sourceHash, startMs: 0, endMs: hearing.durationMs, words, cues, decision, lineKeys }];
  });
}
