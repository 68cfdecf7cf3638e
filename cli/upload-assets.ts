import { StudioError } from '../core/problem.ts';
import { counted } from '../core/progress-text.ts';
import { playableAssets } from '../core/upload/plan.ts';
import type { UploadReport } from '../studio/roblox/desk.ts';
import { type Call, reportProblem } from './session.ts';
import { print } from './summary.ts';
import { confirm, printReport, rowsNamed, usable } from './upload-steps.ts';

export async function adopt(call: Call, folder: string, pairs: string[], options: { group?: string }): Promise<void> {
  await call('scan', {});
  const { group, rows } = usable(await call('uploadPlan', options));
  let report: UploadReport | undefined;
  for (const pair of pairs) {
    try {
      const [, file = '', assetId = ''] = /^(.+)=(?:rbxassetid:\/\/)?(\d+)$/.exec(pair) ?? [];
      const [row, another] = file ? rowsNamed(folder, rows, file) : [];
      if (!row || another) {
        throw new StudioError({
          code: 'invalid-input',
          message: `"${pair}" is not one take and an id.`,
          fix: 'Write it as boat/3.wav=123.',
        });
      }
      report = await call('adoptAsset', { takeId: row.takeId, group, assetId });
      print([`${row.file} is asset ${assetId}.`]);
    } catch (error) {
      if (!(error instanceof StudioError) || error.problem.code === 'cancelled') throw error;
      reportProblem(error.problem);
    }
  }
  if (report) printReport(report);
}

export async function grant(call: Call, options: { experience: string; group?: string; yes?: true }): Promise<void> {
  const { experience } = options;
  const assetIds = playableAssets(usable(await call('uploadPlan', { group: options.group })).rows);
  const question = `Let experience ${experience} use ${counted(assetIds.length, 'asset')}? This can never be revoked.`;
  if (assetIds.length > 0 && !(await confirm(question, options.yes))) return;
  const { granted, refused } = await call('grantAssets', { experience, assetIds, confirmed: true });
  print([`Experience ${experience} was granted ${counted(granted.length, 'asset')}.`]);
  for (const { assetId, reason } of refused) {
    reportProblem({
      code: 'grant-refused',
      message: `Asset ${assetId}: ${reason}`,
      fix: "Check the key's scopes and the group role.",
    });
  }
}
