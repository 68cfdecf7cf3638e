import { create } from 'zustand';
import type { Line } from '../../core/line.ts';
import { type LineState, lineStates } from '../../core/takes/coverage.ts';
import { type Item, lineItem, takeItem } from '../../core/takes/queue.ts';
import type { TakeSummary } from '../../core/takes/summary.ts';
import type { OutputOf, StudioEvent } from '../client.ts';

type Overview = OutputOf<'openLive'>;
type Facts = Omit<Overview, 'takes'>;
export type Change = Extract<StudioEvent, { type: 'change' }>['change'];

/** The window's copy of the open project. Only the studio's events change it, so it shows only what is saved. */
export type OpenProject = Facts & {
  /** By id, in file order. */
  takes: ReadonlyMap<number, TakeSummary>;
  lineByKey: ReadonlyMap<number, Line>;
  lineStates: ReadonlyMap<number, LineState>;
  /** Every take, then every line that has none. */
  items: Item[];
};

export const useProjectStore = create<{ project: OpenProject | null }>(() => ({ project: null }));

export function openProject(): OpenProject {
  const { project } = useProjectStore.getState();
  if (!project) throw new Error('No project is open.');
  return project;
}

/** For components that are only drawn while a project is open. */
export function useProject<T>(select: (project: OpenProject) => T): T {
  return useProjectStore(({ project }) => select(project ?? openProject()));
}

function build(facts: Facts, takes: Map<number, TakeSummary>, previous: OpenProject | null): OpenProject {
  const lineByKey =
    previous?.lines === facts.lines ? previous.lineByKey : new Map(facts.lines.map((line) => [line.key, line]));
  const states = lineStates(facts.lines, takes.values(), facts.linePickups);
  const items: Item[] = [];
  const held = new Set<number | null>();
  for (const take of takes.values()) {
    items.push(takeItem(take, lineByKey));
    if (take.role === 'chosen') held.add(take.lineKey);
  }
  for (const line of facts.lines) {
    const state = states.get(line.key);
    if (!held.has(line.key) && (state === 'missing' || state === 'pickup')) items.push(lineItem(line, state));
  }
  return { ...facts, takes, lineByKey, lineStates: states, items };
}

export function showProject(overview: Overview | null): void {
  const takes = new Map(overview?.takes.map((take) => [take.id, take]));
  useProjectStore.setState({ project: overview && build(overview, takes, null) });
}

export function applyChange({ facts, takes: changed, order }: Change): void {
  const { project } = useProjectStore.getState();
  if (!project) return;
  const known = new Map(project.takes);
  for (const take of changed) known.set(take.id, take);
  const takes = order ? new Map(order.flatMap((id) => known.get(id) ?? []).map((take) => [take.id, take])) : known;
  useProjectStore.setState({ project: build({ ...project, ...facts }, takes, project) });
}
