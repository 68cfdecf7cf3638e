import { relative, resolve, sep } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { StudioError } from '../core/problem.ts';
import type { PlanRow } from '../core/upload/plan.ts';
import type { UploadPlan, UploadReport } from '../studio/roblox/desk.ts';
import { reportProblem } from './session.ts';
import { print } from './summary.ts';

/** The rows that a name stands for: a region, a file or a folder, relative to the project or to the current folder. */
export function rowsNamed(folder: string, rows: readonly PlanRow[], name: string): PlanRow[] {
  for (const base of [folder, '.']) {
    const path = relative(folder, resolve(base, name)).replaceAll(sep, '/');
    const named = rows.filter(
      ({ file }) => file === path || file.startsWith(`${path}/`) || file.startsWith(`${path}@`),
    );
    if (named.length > 0) return named;
  }
  const fix = 'Name a take as "wordclock upload --dry-run" lists it.';
  throw new StudioError({ code: 'take-unknown', message: `${name} is not a take in use in this project.`, fix });
}

export async function confirm(question: string, yes: boolean | undefined): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY) {
    const message = 'Nothing was sent: there is no terminal to ask for confirmation.';
    throw new StudioError({ code: 'unconfirmed', message, fix: 'Add --yes.' });
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject the question.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** With the key and the group both good. */
export function usable(plan: UploadPlan): UploadPlan & { group: string } {
  if (plan.blocker) throw new StudioError(plan.blocker);
  return { ...plan, group: plan.group ?? '' };
}

export function printReport({ folder, heldBack, problems }: UploadReport): void {
  const held = heldBack.map((file) => `${file} is held back: the earlier take plays until Roblox approves this one.`);
  if (folder !== null) print([`Modules are in ${relative('.', folder) || '.'}.`, ...held]);
  for (const problem of problems) reportProblem(problem);
}
