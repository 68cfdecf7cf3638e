import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { labelOf } from '../../core/upload/names.ts';
import { type PlanRow, quotaShortfall } from '../../core/upload/plan.ts';
import { type Quota, withStatedQuota } from '../../core/upload/quota.ts';
import type { Project } from '../project/project.ts';
import { readAccount } from './account.ts';
import { Batch, type Parcel } from './batch.ts';
import { inspectClip, payloadOf } from './clips.ts';
import { type Link, MOST_AT_ONCE } from './follow.ts';
import { readQuota } from './open-cloud.ts';
import { planOf, surveyTakes } from './plan.ts';

export type Order = {
  group: string;
  /** The audio hashes that the user saw in the plan. A take that settled since then does not go. */
  audio: readonly string[];
  /** Those of them that the user chose to send again, knowing that a first copy may exist. */
  resend?: readonly string[];
  /** The user's word for the quota, used only when Roblox's cannot be read. */
  uploadsLeft?: number;
  /** Whether the user has included generated takes. */
  generated?: boolean;
  mostAtOnce?: number;
};

/** Plans afresh as the project's only sender, and sends what is still to be sent of the order. */
export function uploadTakes(
  project: Project,
  link: Link,
  order: Order,
  job: Job,
): Promise<{ sent: number; problems: Problem[] }> {
  const { connection, journal } = link;
  const { group, uploadsLeft, mostAtOnce = MOST_AT_ONCE } = order;
  return journal.exclusively(async () => {
    const account = await readAccount(connection, job.signal);
    const survey = await surveyTakes(project, journal, group, job, order.generated);
    const plan = planOf(survey, journal.ledger, group, account);
    if (plan.blocker) throw new StudioError(plan.blocker);

    const [wanted, again] = [new Set(order.audio), new Set(order.resend)];
    const rows = new Map<string, PlanRow>();
    for (const row of plan.rows) {
      const goes = row.status === 'new' ? wanted.has(row.audio ?? '') : row.canResend && again.has(row.audio ?? '');
      if (goes && row.audio && !rows.has(row.audio)) rows.set(row.audio, row);
    }
    const shortfall = quotaShortfall(rows.size, withStatedQuota(plan.quota, uploadsLeft));
    if (shortfall) throw new StudioError(shortfall);

    const parcels = [...rows].map(([audio, { takeId, file }]): Parcel => {
      const { take } = project.entry(takeId);
      const clip = survey.clips.get(takeId);
      const load: Parcel['load'] = async () => {
        const facts = (clip && 'facts' in clip && clip.facts) || (await inspectClip(project, take)).facts;
        return payloadOf(project, take, facts);
      };
      return { audio, file, label: labelOf(take, audio), load };
    });
    for (const upload of survey.uploads) {
      const isOpen = upload.state === 'unknown' || upload.state === 'processing';
      if (isOpen && upload.group === group && rows.has(upload.audio)) journal.update(upload, { state: 'abandoned' });
    }
    const userId = account.state === 'known' ? account.key.userId : null;
    const currentQuota = async (): Promise<Quota | null> => (userId ? readQuota(connection, userId, job.signal) : null);
    return new Batch({ ...link, group, job, mostAtOnce, readQuota: currentQuota }).send(parcels);
  });
}
