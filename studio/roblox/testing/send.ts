import type { Job } from '../../../core/progress.ts';
import { audioOfRows } from '../../../core/upload/plan.ts';
import type { Project } from '../../project/project.ts';
import { Connection } from '../connection.ts';
import { endpointOf } from '../endpoint.ts';
import { followUp, type Link } from '../follow.ts';
import { Journal } from '../journal.ts';
import { surveyTakes } from '../plan.ts';
import { type Order, uploadTakes } from '../upload-takes.ts';

export const GROUP = '42';
export const KEY = 'Zk9+secret/key==';

/** With waits of milliseconds where Roblox's are seconds. */
export const linkTo = (project: Project, url: string, replyMs = 20_000): Link => ({
  connection: new Connection(endpointOf(url), KEY, { stepMs: 2, replyMs }),
  journal: new Journal(project, 'rehearsal'),
});

/** What one click does: resume what is open, then send all that is new. */
export async function sendAll(project: Project, link: Link, job: Job, order: Partial<Order> = {}) {
  await followUp(link, link.journal.read().uploads, job);
  const { rows } = await surveyTakes(project, link.journal, order.group ?? GROUP, job);
  return uploadTakes(project, link, { group: GROUP, audio: audioOfRows(rows), ...order }, job);
}
