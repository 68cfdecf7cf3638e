import { type AnswerKey, loadAnswer, saveAnswer } from '../../db/answers.ts';
import { saveToCache } from '../../db/database.ts';
import { VERSION } from '../version.ts';
import type { Project } from './project.ts';

/** Loading and matching cost about 0.1 ms a take, so a smaller project answers in a blink with nothing remembered. */
export const FEWEST_REMEMBERED_TAKES = 1000;

const keyOf = ({ settings }: Project, name: string): AnswerKey => ({
  name,
  basis: JSON.stringify([VERSION, settings]),
});

/** Keeps an answer about the takes until anything that they follow from changes. */
export function remember(project: Project, name: string, json: string): void {
  if (project.takes.length < FEWEST_REMEMBERED_TAKES) return;
  saveToCache(project.database, () => {
    // Asked under the write lock: another process may have made the answer wrong while it was worked out.
    if (project.isCurrent) saveAnswer(project.database, keyOf(project, name), json);
  });
}

/** The answer as JSON. A project that was opened lazily is loaded only if none is remembered. */
export function recall(project: Project, name: string, workOut: (project: Project) => unknown): string {
  project.catchUpOnSettings();
  const known = loadAnswer(project.database, keyOf(project, name));
  if (known !== undefined) return known;
  project.catchUp();
  const json = JSON.stringify(workOut(project));
  remember(project, name, json);
  return json;
}
