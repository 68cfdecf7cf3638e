import { describePaperwork, describeTakesExport } from '../../core/handoff/summary.ts';
import type { Problem } from '../../core/problem.ts';
import { call } from '../client.ts';
import { attempt, showNotice, showProblem } from '../state/messages.ts';

/** Not awaited, so that review goes on while files are written. */
function start<Result extends { problems: Problem[] }>(
  job: Promise<Result>,
  describe: (result: Result) => string,
): void {
  void attempt(async () => {
    const result = await job;
    showNotice(describe(result));
    for (const problem of result.problems) showProblem(problem);
  });
}

export const handoffActions = {
  exportTakes: () => start(call('exportTakes', {}), describeTakesExport),
  exportPaperwork: () => start(call('exportPaperwork', {}), describePaperwork),
};
