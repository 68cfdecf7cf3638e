import type { Line } from '../line.ts';
import type { Match } from '../match.ts';
import type { Settings } from '../settings.ts';
import type { Take } from '../take.ts';
import { isGenerated } from '../voice/generated.ts';
import { assessTake, type Listening, type Situation } from './assess.ts';
import { noteUsualLoudness } from './loudness.ts';
import { matchGroup, type Scorer, sameMatch, unscoredMatch } from './match-group.ts';
import { folderOf, type Placement, placedApart, placer } from './placement.ts';
import { chooseAmongReads } from './reads.ts';
import { isAside, type TakeRecord } from './record.ts';
import { standingRecords } from './standing-records.ts';
import { type Standing, standingsOf } from './versions.ts';

export type Inputs = { records: readonly TakeRecord[]; lines: readonly Line[]; settings: Settings };
export type Lookups = { score: Scorer; acousticsOf: Listening['acousticsOf'] };

type Group = { records: TakeRecord[]; matches: Map<number, Match> };

/** The takes as they stand, with the working that lets the next derivation redo only what an edit touched. */
export type Derivation = {
  inputs: Inputs;
  takes: Take[];
  byId: Map<number, Situation & { take: Take }>;
  lineByKey: Map<number, Line>;
  place: (folder: string) => Placement;
  groups: Map<readonly Line[], Group>;
};

/** The result depends on `inputs` alone. `previous` only saves work, and keeps an unchanged take the same object. */
export function deriveTakes(inputs: Inputs, lookups: Lookups, previous: Derivation | null): Derivation {
  const { lines, settings } = inputs;
  const sameGround = previous?.inputs.lines === lines && previous.inputs.settings === settings;
  const lineByKey = sameGround ? previous.lineByKey : new Map(lines.map((line) => [line.key, line]));
  const place = sameGround ? previous.place : placer(lines, settings.folders);

  const records = standingRecords(inputs.records, (record) => place(folderOf(record.file)).kind === 'bark');
  const standings = standingsAcross(records);
  const situations = records.map((record): Situation => {
    const madeFor = record.generation && lineByKey.get(record.generation.lineKey);
    // A take that was generated for a line goes when the line is cut.
    const isSpent = isAside(record) || madeFor === undefined;
    const standing = isSpent ? 'superseded' : (standings.get(record.id) ?? 'in-use');
    const usual = place(folderOf(record.file));
    const placement = isGenerated(record) ? placedApart(usual, madeFor ?? null, lines) : usual;
    const role = standing === 'in-use' ? 'chosen' : 'superseded';
    return {
      record,
      placement,
      standing,
      match: unscoredMatch(record, lineByKey),
      line: null,
      role,
      usualLoudnessDb: null,
    };
  });

  const groups = new Map<readonly Line[], Group>();
  const scored = situations.filter((s) => s.record.hearing && s.standing !== 'superseded' && s.placement.lines.length);
  for (const [scopeLines, members] of Map.groupBy(scored, (situation) => situation.placement.lines)) {
    const memberRecords = members.map((member) => member.record);
    const known = sameGround ? previous.groups.get(scopeLines) : undefined;
    const matches =
      known && sameItems(known.records, memberRecords)
        ? known.matches
        : matchGroup(memberRecords, scopeLines, { lineByKey, thresholds: settings, score: lookups.score });
    groups.set(scopeLines, { records: memberRecords, matches });
    for (const member of members) member.match = matches.get(member.record.id) ?? member.match;
  }
  for (const situation of situations) {
    situation.line = situation.match.lineKey === null ? null : (lineByKey.get(situation.match.lineKey) ?? null);
  }
  chooseAmongReads(situations, settings);
  noteUsualLoudness(situations);

  const listening = { minConfidence: settings.minConfidence, acousticsOf: lookups.acousticsOf };
  const reusable = previous?.inputs.settings.minConfidence === settings.minConfidence ? previous.byId : undefined;
  const byId: Derivation['byId'] = new Map();
  const takes = situations.map((situation) => {
    const known = reusable?.get(situation.record.id);
    const entry =
      known && sameSituation(known, situation) ? known : { ...situation, take: assessTake(situation, listening) };
    byId.set(situation.record.id, entry);
    return entry.take;
  });
  return { inputs, takes, byId, lineByKey, place, groups };
}

/** For the takes that share a slot with another. */
function standingsAcross(records: readonly TakeRecord[]): Map<number, Standing> {
  const versioned = new Set(records.filter((record) => record.version !== 1).map((record) => record.slot));
  const slots = Map.groupBy(
    records.filter((record) => versioned.has(record.slot)),
    (record) => record.slot,
  );
  return new Map([...slots.values()].flatMap((versions) => [...standingsOf(versions)]));
}

function sameSituation(a: Situation, b: Situation): boolean {
  return (
    a.record === b.record &&
    a.line === b.line &&
    a.role === b.role &&
    a.usualLoudnessDb === b.usualLoudnessDb &&
    a.standing === b.standing &&
    a.placement.kind === b.placement.kind &&
    a.placement.scope === b.placement.scope &&
    sameMatch(a.match, b.match)
  );
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
