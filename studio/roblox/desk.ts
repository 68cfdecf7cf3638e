import { type Problem, StudioError } from '../../core/problem.ts';
import { type Ledger, latestGroup } from '../../core/upload/upload.ts';
import type { Context } from '../command.ts';
import { generateModules } from '../phases/generate.ts';
import type { Project } from '../project/project.ts';
import type { Studio } from '../studio.ts';
import { Access, type KeySource } from './access.ts';
import { adoptAsset } from './adopt.ts';
import { followUp, type Link } from './follow.ts';
import { forgetRehearsal, Journal } from './journal.ts';
import { type Grants, grantUse } from './open-cloud.ts';
import { NO_KEY, type Plan, planOf, surveyTakes } from './plan.ts';
import { type Order, uploadTakes } from './upload-takes.ts';

export type UploadPlan = Plan & { keySource: KeySource; keyName: string | null; ownsRehearsal: boolean };

export type UploadReport = {
  /** Files that Roblox accepted just now. */
  sent: number;
  problems: Problem[];
  /** Where the modules were written. Null when there is nothing to write them from. */
  folder: string | null;
  /** Retakes whose modules still play the earlier take. */
  heldBack: string[];
};

/** So that a rehearsal needs no set-up at all. */
const REHEARSAL_GROUP = '1';

const accesses = new WeakMap<Studio, Access>();

export function accessOf(studio: Studio): Access {
  const access = accesses.get(studio) ?? new Access(process.env, studio.shell.keychain);
  accesses.set(studio, access);
  return access;
}

async function linkOf({ studio, project }: Context): Promise<Link> {
  const connection = await accessOf(studio).connection();
  if (!connection) throw new StudioError(NO_KEY);
  return { connection, journal: new Journal(project, connection.endpoint.ledger) };
}

export async function plan(
  input: { group?: string; fresh: boolean; generated: boolean },
  { studio, project, job }: Context,
): Promise<UploadPlan> {
  const access = accessOf(studio);
  const { ledger } = access.endpoint;
  const journal = new Journal(project, ledger);
  const usual = project.settings.group ?? latestGroup(journal.read().uploads);
  const group = input.group ?? usual ?? (ledger === 'rehearsal' ? REHEARSAL_GROUP : null);
  if (input.fresh) access.forgetAccount();
  const account = await access.account(job.signal);
  return {
    ...planOf(await surveyTakes(project, journal, group, job, input.generated), ledger, group, account),
    keySource: await access.keySource(),
    keyName: account?.state === 'known' ? account.key.name : null,
    ownsRehearsal: access.ownsRehearsal,
  };
}

/** Only a group that holds real assets is remembered, so a mistyped or a rehearsed one changes no setting. */
export function rememberGroup(project: Project, journal: Journal, group: string | null): void {
  if (journal.ledger !== 'live' || project.settings.group === group) return;
  if (!journal.read().uploads.some((upload) => upload.group === group && upload.assetId)) return;
  project.edit({ label: 'Group', settings: { before: { group: project.settings.group }, after: { group } } });
}

/** The modules are regenerated however `work` ends: ids that arrived before a stop belong in them too. */
async function thenRegenerate(
  context: Context,
  group: string | null,
  work: (link: Link) => Promise<Pick<UploadReport, 'sent' | 'problems'>>,
): Promise<UploadReport> {
  const { project } = context;
  const link = await linkOf(context);
  const { journal } = link;
  journal.sync();
  const [outcome] = await Promise.allSettled([work(link)]);

  rememberGroup(project, journal, group);
  // After the loss of the database no take has words, and generating would empty the output folder.
  const hasWords = project.takes.some((take) => take.review !== 'untranscribed');
  const {
    folder = null,
    heldBack = [],
    problems = [],
  } = hasWords ? await generateModules(project, journal.ledger) : {};
  if (outcome.status === 'rejected') throw outcome.reason;
  return { sent: outcome.value.sent, problems: [...outcome.value.problems, ...problems], folder, heldBack };
}

export function upload(order: Order & { ledger: Ledger }, context: Context): Promise<UploadReport> {
  return thenRegenerate(context, order.group, async (link) => {
    if (link.journal.ledger !== order.ledger) {
      const message = 'A rehearsal has begun or ended since this plan was made.';
      throw new StudioError({ code: 'plan-stale', message, fix: 'Look at the plan again, then upload.' });
    }
    try {
      return await uploadTakes(context.project, link, order, context.job);
    } finally {
      accessOf(context.studio).forgetAccount();
      link.journal.sync();
    }
  });
}

export function check(context: Context): Promise<UploadReport> {
  return thenRegenerate(context, null, async (link) => {
    const problem = await followUp(link, link.journal.read().uploads, context.job);
    return { sent: 0, problems: problem ? [problem] : [] };
  });
}

export function adopt(
  input: { takeId: number; group: string; assetId: string },
  context: Context,
): Promise<UploadReport> {
  const { project, job } = context;
  return thenRegenerate(context, input.group, async (link) => {
    await adoptAsset(project, link, { ...input, take: project.entry(input.takeId).take }, job.signal);
    return { sent: 0, problems: [] };
  });
}

/** Only assets that the project's own journal holds can be granted. */
export async function grant(input: { experience: string; assetIds: string[] }, context: Context): Promise<Grants> {
  const { connection, journal } = await linkOf(context);
  const own = new Set(journal.read().uploads.map((upload) => upload.assetId));
  const stranger = input.assetIds.find((id) => !own.has(id));
  if (stranger === undefined)
    return grantUse(connection, input.experience, [...new Set(input.assetIds)], context.job.signal);
  throw new StudioError({
    code: 'asset-unknown',
    message: `Asset ${stranger} is not one of this project's.`,
    fix: 'Adopt it first.',
  });
}

/** A new server knows nothing of an earlier one's assets, so the rehearsal's ledger starts afresh with it. */
export async function rehearse(on: boolean, { studio, project }: Context): Promise<void> {
  await Promise.all(['upload', 'checkUploads', 'uploadPlan'].map((job) => studio.cancel(job)));
  const access = accessOf(studio);
  if (on && !access.ownsRehearsal) forgetRehearsal(project);
  await access.setRehearsing(on);
}
