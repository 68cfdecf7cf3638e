import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { confirmedLine } from '../../core/export/exported-take.ts';
import { nameGiver } from '../../core/handoff/file-names.ts';
import type { Job } from '../../core/progress.ts';
import type { Take } from '../../core/take.ts';
import { GENERATED_MARK } from '../../core/voice/generated.ts';
import { mixDown } from '../audio/mix.ts';
import { withAudio } from '../audio/open.ts';
import { writeWav } from '../audio/write-wav.ts';
import type { Project } from '../project/project.ts';
import { readUnchanged } from '../project/unchanged.ts';
import { inspectClip } from '../roblox/clips.ts';
import { type Handoff, writeFolder } from './write-folder.ts';

/** `unconfirmed` counts the takes that were left out because their line is only a suggestion. */
export type TakesExport = Handoff & { unconfirmed: number };

/** Twenty-four bits hold any integer source of that depth or less unchanged. Float above full scale is turned down. */
async function cutOut(project: Project, take: Take): Promise<Uint8Array> {
  const gain = 1 / Math.max(1, (await inspectClip(project, take)).facts.peak);
  return withAudio(project.audioFile(take), take, async (audio) => {
    const blocks = await Array.fromAsync(audio.blocks(), (block) => block.map((channel) => mixDown([channel], [gain])));
    return writeWav(audio, blocks, 24);
  });
}

/** Writes each line's chosen take to `out/takes/`, named by the line's id: a whole file as it is, a region as a WAV. */
export async function exportTakes(project: Project, job: Job): Promise<TakesExport> {
  const matched = project.takes.filter((take) => take.role === 'chosen' && take.line);
  const byLine = new Map(matched.map((take) => [confirmedLine(take)?.key, take]));
  const nameOf = nameGiver();
  const files = project.lines.flatMap((line) => {
    // Named whether or not it has a take, so that a later delivery renames no other line's file.
    const [stem, take] = [nameOf(line.id), byLine.get(line.key)];
    if (!take) return [];
    const isWhole = take.recordingId === null;
    const read = (): Promise<Uint8Array> => (isWhole ? readFile(project.audioFile(take).path) : cutOut(project, take));
    return {
      name: stem + (take.generated ? GENERATED_MARK : '') + (isWhole ? extname(take.file).toLowerCase() : '.wav'),
      content: () => readUnchanged(project, project.entry(take.id).record, read),
    };
  });
  return { ...(await writeFolder(project.folder, 'takes', files, job)), unconfirmed: matched.length - files.length };
}
