import { basename } from 'node:path';
import type { Line } from '../core/line.ts';
import type { Problem } from '../core/problem.ts';
import type { Settings } from '../core/settings.ts';
import type { Take } from '../core/take.ts';
import { summarise, type TakeSummary } from '../core/takes/summary.ts';
import { saveToCache } from '../db/database.ts';
import { nextEdit } from '../db/edits.ts';
import { saveLastList } from '../db/last-list.ts';
import { briefOf } from './brief.ts';
import { cutscenesWithoutVoices, outdatedRecords, wantedBy } from './phases/wanted.ts';
import type { Project } from './project/project.ts';
import { FEWEST_REMEMBERED_TAKES, remember } from './project/remembered.ts';

/** All that the window keeps about a project, apart from the takes. */
export type ProjectFacts = {
  folder: string;
  name: string;
  settings: Settings;
  lines: Line[];
  linePickups: ReadonlyMap<number, string>;
  /** The labels of the edits that an undo and a redo would act on. */
  undo: string | null;
  redo: string | null;
  /** How many takes a transcription would work on. */
  untranscribed: number;
  /** With the script, the settings, files that cannot be read, and the output. */
  problems: Problem[];
};

export type Overview = ProjectFacts & { takes: TakeSummary[] };

export type OverviewChange = {
  facts: Partial<ProjectFacts>;
  /** New and changed takes. */
  takes: TakeSummary[];
  /** Every take's id in file order, when takes came, went or moved. */
  order: number[] | null;
};

/** Gives the overview once, then only what has changed in it: an edit to one take of 10,000 sends one take. */
export function followOverview(
  project: Project,
  problems: () => Problem[],
  lastList: TakeSummary[] | null,
): { overview: Overview; nextChange: () => OverviewChange | null } {
  let facts = factsOf(project, problems());
  // After a remembered list, the first change sends every take.
  let takes = lastList ? null : project.takes;
  const summaryOf = (take: Take): TakeSummary => summaryIn(project, take);

  function nextChange(): OverviewChange | null {
    const [oldFacts, oldTakes]: [Record<string, unknown>, Take[] | null] = [facts, takes];
    facts = factsOf(project, problems());
    takes = project.takes;
    const changedFacts = Object.entries(facts).filter(([name, value]) => value !== oldFacts[name]);
    const sameOrder = takes.length === oldTakes?.length && takes.every((take, at) => take.id === oldTakes[at]?.id);
    const known = sameOrder ? null : new Set(oldTakes);
    const changed = takes.filter((take, at) => (known ? !known.has(take) : take !== oldTakes?.[at]));
    if (sameOrder && changed.length + changedFacts.length === 0) return null;
    const order = sameOrder ? null : takes.map((take) => take.id);
    return { facts: Object.fromEntries(changedFacts), takes: changed.map(summaryOf), order };
  }

  return { overview: { ...facts, takes: lastList ?? project.takes.map(summaryOf) }, nextChange };
}

const summaryIn = (project: Project, take: Take): TakeSummary => summarise(take, project.entry(take.id).record.problem);

/** Stores the list that the project will open on next time, and what `wordclock status` will say. */
export function rememberList(project: Project): void {
  const { takes, database } = project;
  const list = takes.length < FEWEST_REMEMBERED_TAKES ? null : takes.map((take) => summaryIn(project, take));
  saveToCache(database, () => saveLastList(database, list));
  remember(project, 'brief', JSON.stringify(briefOf(project)));
}

function factsOf(project: Project, problems: Problem[]): ProjectFacts {
  const { folder, settings, lines, linePickups, database } = project;
  return {
    folder,
    name: basename(folder),
    settings,
    lines,
    linePickups,
    undo: nextEdit(database, 'undo')?.label ?? null,
    redo: nextEdit(database, 'redo')?.label ?? null,
    untranscribed: untranscribedCount(project),
    problems,
  };
}

function untranscribedCount(project: Project): number {
  const outdated = outdatedRecords(project, wantedBy(project)).filter(({ problem }) => !problem);
  return new Set([...outdated, ...cutscenesWithoutVoices(project)]).size;
}
