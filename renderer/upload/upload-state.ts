import { create } from 'zustand';
import type { Problem } from '../../core/problem.ts';
import { audioOfRows } from '../../core/upload/plan.ts';
import { type Quota, withStatedQuota } from '../../core/upload/quota.ts';
import { call, type OutputOf } from '../client.ts';
import { problemIn } from '../state/messages.ts';
import { useProjectStore } from '../state/project.ts';

export type Plan = OutputOf<'uploadPlan'>;
type Report = OutputOf<'upload'>;

type UploadState = {
  /** As typed. Empty stands for the group that was last used. */
  group: string;
  /** As typed. */
  uploadsLeft: string;
  plan: Plan | null;
  /** Why there is no plan. */
  planProblem: Problem | null;
  /** Audio hashes. Null until the user ticks or unticks one. */
  picked: ReadonlySet<string> | null;
  /** Whether generated takes are included. It is never remembered. */
  generated: boolean;
  isSending: boolean;
  /** Of the last upload, or of the last look at moderation. They stay in view until the next. */
  problems: Problem[];
  checkProblems: Problem[];
  report: Report | null;
};

const BLANK = {
  generated: false,
  plan: null,
  planProblem: null,
  picked: null,
  problems: [],
  checkProblems: [],
  report: null,
};

export const useUpload = create<UploadState>(() => ({ ...BLANK, group: '', uploadsLeft: '', isSending: false }));

useProjectStore.subscribe(({ project }) => {
  if (project === null) useUpload.setState({ ...BLANK, group: '', uploadsLeft: '' });
});

/** The id in what was pasted: digits alone, `rbxassetid://…`, or the address of a group's or an asset's page. */
export const idIn = (text: string): string => /[1-9]\d{0,18}/.exec(text)?.[0] ?? '';

const statedLeft = ({ uploadsLeft }: UploadState): number | undefined =>
  /^\d{1,6}$/.test(uploadsLeft) ? Number(uploadsLeft) : undefined;

export type Selection = { quota: Quota; fresh: string[]; chosen: Set<string> };

/** All that is new is chosen, unless the quota is short: then nothing is, until the user picks. */
export function selectionOf(state: UploadState, plan: Plan): Selection {
  const quota = withStatedQuota(plan.quota, statedLeft(state));
  const fresh = audioOfRows(plan.rows.filter((row) => row.status === 'new'));
  const chosen = fresh.filter((audio) => state.picked?.has(audio) ?? fresh.length <= quota.left);
  return { quota, fresh, chosen: new Set(chosen) };
}

let asking: Promise<void> = Promise.resolve();
let waiting: { fresh: boolean } | null = null;

/** One question is out at a time, and all that come meanwhile share the next. */
export function refreshPlan(fresh = false): Promise<void> {
  if (waiting) {
    waiting.fresh ||= fresh;
    return asking;
  }
  const question = { fresh };
  waiting = question;
  asking = asking.then(async () => {
    waiting = null;
    try {
      const { group, generated } = useUpload.getState();
      const plan = await call('uploadPlan', { ...question, group: group || undefined, generated });
      useUpload.setState({ plan, planProblem: null });
    } catch (error) {
      const problem = problemIn(error);
      if (problem.code !== 'cancelled') useUpload.setState({ plan: null, planProblem: problem });
    }
  });
  return asking;
}

/** Shows a job's problems in the view, since they concern what is on it. */
async function reported(job: Promise<Report>): Promise<Problem[]> {
  try {
    const report = await job;
    useUpload.setState({ report });
    return report.problems;
  } catch (error) {
    const problem = problemIn(error);
    return problem.code === 'cancelled' || problem.code === 'busy' ? [] : [problem];
  }
}

/** Sends what this plan showed, to the ledger and the group that it showed. */
export async function send({ ledger, group }: Plan, audio: string[], resend: string[] = []): Promise<void> {
  if (group === null || useUpload.getState().isSending) return;
  const uploadsLeft = statedLeft(useUpload.getState());
  useUpload.setState({ isSending: true, problems: [] });
  const problems = await reported(
    call('upload', { ledger, group, audio, resend, uploadsLeft, generated: useUpload.getState().generated }),
  );
  await refreshPlan();
  useUpload.setState({ isSending: false, problems, picked: null, uploadsLeft: '' });
}

export async function checkUploads(): Promise<void> {
  useUpload.setState({ checkProblems: await reported(call('checkUploads', {})) });
  await refreshPlan();
}

export async function setRehearsing(on: boolean): Promise<void> {
  await call('setRehearsing', { on });
  useUpload.setState(BLANK);
  await refreshPlan();
}
