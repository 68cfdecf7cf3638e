import { StudioError } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import { tagIn, tagOf, takeName } from '../../core/upload/names.ts';
import { clipKey, standingUploads } from '../../core/upload/upload.ts';
import { saveClips } from '../../db/uploads.ts';
import type { Project } from '../project/project.ts';
import { inspectClip } from './clips.ts';
import type { Link } from './follow.ts';
import { getAsset } from './open-cloud.ts';
import { assetSchema } from './replies.ts';

export type Adoption = { take: Take; group: string; assetId: string };

/** Takes an asset that already exists as a take's upload, once Roblox confirms what it is and whose. */
export function adoptAsset(project: Project, link: Link, adoption: Adoption, signal: AbortSignal): Promise<void> {
  const { connection, journal } = link;
  const { take, group, assetId } = adoption;
  const refuse = (fault: string, fix = 'Copy the id again from the Creator Dashboard.'): StudioError =>
    new StudioError({
      code: 'adoption-refused',
      message: `Asset ${assetId} was not adopted for ${takeName(take)}: ${fault}`,
      fix,
    });

  return journal.exclusively(async () => {
    if (take.review === 'untranscribed') throw refuse('the take is not transcribed.', 'Transcribe it first.');
    const reply = await getAsset(connection, assetId, signal);
    if (reply.kind !== 'ok') throw refuse(`it could not be read. ${reply.message}`);
    const asset = assetSchema.safeParse(reply.body).data;
    if (!asset?.isAudio) throw refuse('it is not audio.');
    if (asset.group !== group) throw refuse(`it does not belong to group ${group}.`);
    if (asset.isArchived) throw refuse('it is archived.', 'Restore it in the Creator Dashboard.');

    const { uploads, clips } = journal.read();
    const audio = clips.get(clipKey(take)) ?? (await inspectClip(project, take)).audio;
    const holder = uploads.find((upload) => upload.assetId === assetId);
    if (holder && holder.audio !== audio) throw refuse(`it is other audio, uploaded from ${holder.file}.`);
    if (holder) return;

    // Open Cloud does not give the sound back, so the name is the only evidence of which audio an asset is.
    const name = connection.clean(asset.name ?? '');
    const standing = standingUploads(uploads.filter((upload) => upload.group === group)).get(audio);
    const lost = standing?.state === 'unknown' || standing?.state === 'processing' ? standing : null;
    if ((lost || tagIn(name)) && !name.includes(tagOf(audio))) {
      const fix = `Look for the asset with "${tagOf(audio)}" in its name. If this is that one, add those letters to its name.`;
      throw refuse(`its name, "${name}", is not this audio's.`, fix);
    }

    saveClips(project.database, [[clipKey(take), { audio, facts: null }]]);
    if (lost) journal.update(lost, { state: asset.moderation, assetId });
    else journal.add({ audio, group, file: takeName(take), name, state: asset.moderation, assetId });
  });
}
