import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { type Problem, StudioError } from '../core/problem.ts';
import { counted } from '../core/progress-text.ts';
import {
  audioOfRows,
  byStatus,
  isOpen,
  type PlanRow,
  type PlanStatus,
  quotaShortfall,
  STATUS_NAMES,
} from '../core/upload/plan.ts';
import { describeQuota, withStatedQuota } from '../core/upload/quota.ts';
import type { UploadPlan } from '../studio/roblox/desk.ts';
import { type Call, reportProblem, withProject } from './session.ts';
import { print } from './summary.ts';
import { adopt, grant } from './upload-assets.ts';
import { confirm, printReport, rowsNamed, usable } from './upload-steps.ts';

type UploadOptions = {
  group?: string;
  dryRun?: true;
  yes?: true;
  generated?: true;
  only?: string[];
  resend?: string[];
  uploadsLeft?: number;
};

/** Those that leave a take without audio until a person acts, or until a later run. */
const UNFINISHED: PlanStatus[] = ['unknown', 'failed', 'rejected', 'blocked', 'processing'];
const DEFAULT_PORT = 8477;

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

function describePlan({ ledger, group, rows, quota, warnings }: UploadPlan): string[] {
  const groups = byStatus(rows).flatMap(([status, some]) => {
    const listed = status === 'approved' || status === 'pending' ? [] : some;
    const heading = `${STATUS_NAMES[status]}: ${some.length}`;
    return [heading, ...listed.map(({ file, note }) => `  ${file}${note ? `: ${note}` : ''}`)];
  });
  const where = ledger === 'rehearsal' ? ' (a rehearsal: nothing goes to Roblox)' : '';
  return [`Group ${group ?? 'not set'}${where}`, describeQuota(quota), ...warnings, '', ...groups];
}

async function upload(call: Call, folder: string, options: UploadOptions): Promise<void> {
  const { dryRun, only, uploadsLeft, generated } = options;
  for (const problem of await call('scan', {})) reportProblem(problem);
  let plan = await call('uploadPlan', { group: options.group, generated });
  if (plan.rows.some(isOpen) && !dryRun && !plan.blocker) {
    for (const problem of (await call('checkUploads', {})).problems) reportProblem(problem);
    plan = await call('uploadPlan', { group: options.group, generated });
  }
  const quota = withStatedQuota(plan.quota, uploadsLeft);
  print(describePlan({ ...plan, quota }));

  const named = (names: string[]): PlanRow[] => names.flatMap((name) => rowsNamed(folder, plan.rows, name));
  const audio = audioOfRows(
    (only ? named(only) : plan.rows).filter(({ status }) => status === 'new' || status === 'duplicate'),
  );
  const resend = audioOfRows(named(options.resend ?? []).filter((row) => row.canResend));
  if (options.resend && resend.length === 0) {
    const message = `Nothing in ${options.resend.join(', ')} is unknown, failed or stuck.`;
    throw new StudioError({ code: 'resend-needless', message, fix: 'Leave out --resend.' });
  }
  const count = audio.length + resend.length;
  const short = quotaShortfall(count, quota);
  const flags = quota.source === 'assumed' ? '--only and --uploads-left' : '--only';
  const shortfall: Problem | null = short && { ...short, fix: `${short.fix} See ${flags}.` };
  if (dryRun) {
    const obstacles = [plan.blocker, shortfall].flatMap((problem) =>
      problem ? `${problem.message} ${problem.fix}` : [],
    );
    return print(['', `Dry run: ${counted(count, 'file')} to upload.`, ...obstacles]);
  }
  const { ledger, group } = usable(plan);
  if (shortfall) throw new StudioError(shortfall);
  const risk = resend.length > 0 ? `, ${resend.length} of which may be there already` : '';
  if (count > 0 && !(await confirm(`Upload ${counted(count, 'file')} to group ${group}${risk}?`, options.yes))) return;

  const report = await call('upload', { ledger, group, audio, resend, uploadsLeft, generated });
  const { rows } = await call('uploadPlan', { group, generated });
  const tally = byStatus(rows).map(([status, some]) => `${some.length} ${STATUS_NAMES[status].toLowerCase()}`);
  print(['', `Sent ${counted(report.sent, 'file')}. Now: ${tally.join(', ') || 'no takes'}.`]);
  printReport(report);
  for (const { file, status, note } of rows.filter((row) => UNFINISHED.includes(row.status))) {
    const next = status === 'unknown' ? ' See "wordclock adopt" and --resend.' : '';
    reportProblem({
      code: `upload-${status}`,
      message: `${file}: ${STATUS_NAMES[status].toLowerCase()}.`,
      fix: `${note}${next}`,
    });
  }
}

async function rehearse({ port, quota, reset }: { port: number; quota?: number; reset?: string }): Promise<void> {
  if (reset !== undefined) await withProject(reset, (call) => call('forgetRehearsal', {}));
  if (process.exitCode) return;
  const { startRehearsal } = await import('../studio/roblox/rehearsal/server.ts');
  try {
    const server = await startRehearsal(quota === undefined ? { port } : { port, quota });
    print([`WORDCLOCK_ROBLOX_URL=${server.url}`]);
    console.error('Set that variable where you run "wordclock upload" or the studio. Ctrl+C ends the rehearsal.');
    await once(process, 'SIGINT');
    await server.close();
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    reportProblem(error.problem);
  }
}

export function addUploadCommands(program: Command): void {
  const inProject = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option('--group <id>', 'the Roblox group (default: the last one used)');

  inProject('upload <project>', 'upload settled takes to Roblox, read verdicts, and put the ids in the modules')
    .option('--dry-run', 'show the plan and send nothing')
    .option('--yes', 'do not ask for confirmation')
    .option('--only <takes...>', 'upload only these files or folders')
    .option('--generated', 'include generated takes')
    .option('--resend <takes...>', 'also send these unknown, failed or stuck uploads again')
    .option('--uploads-left <count>', 'your quota, for when Roblox will not say', wholeNumber)
    .action((folder: string, options: UploadOptions) => withProject(folder, (call) => upload(call, folder, options)));

  inProject('adopt <project> <take=id...>', 'use assets that are already on Roblox, such as boat/3.wav=123').action(
    (folder: string, pairs: string[], options) => withProject(folder, (call) => adopt(call, folder, pairs, options)),
  );

  inProject('grant <project>', "let an experience outside the group use the project's assets, for good")
    .requiredOption('--experience <id>', 'its universe id')
    .option('--yes', 'do not ask for confirmation')
    .action((folder: string, options) => withProject(folder, (call) => grant(call, options)));

  program
    .command('rehearse')
    .description('run a stand-in for Roblox on this machine, to try uploading without a key')
    .option('--port <number>', 'the port on 127.0.0.1, or 0 for any', wholeNumber, DEFAULT_PORT)
    .option('--quota <count>', 'the uploads it accepts (default: 2000)', wholeNumber)
    .option('--reset <project>', "first forget that project's earlier rehearsals")
    .action(rehearse);
}
