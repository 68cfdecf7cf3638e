import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { Take } from '../../core/take.ts';
import { type ClipFacts, conversionOf } from '../../core/upload/limits.ts';
import type { Encoding } from '../audio/formats/format.ts';
import { withAudio } from '../audio/open.ts';
import type { Project } from '../project/project.ts';
import { readUnchanged } from '../project/unchanged.ts';
import type { Payload } from './open-cloud.ts';

type Clip = { audio: string; facts: ClipFacts };

const MEDIA_TYPES: Partial<Record<Encoding, string>> = {
  pcm: 'audio/wav',
  flac: 'audio/flac',
  vorbis: 'audio/ogg',
  mp3: 'audio/mpeg',
};

/** Decodes a take. Its hash is of the sound alone, so a retagged copy or a FLAC of a WAV is not paid for twice. */
export function inspectClip(project: Project, take: Take): Promise<Clip> {
  const file = project.audioFile(take);
  const inspect = (): Promise<Clip> =>
    withAudio(file, take, async ({ encoding, sampleRateHz, channels, frames, isWhole, blocks }) => {
      // One hash for each channel, so that the size of a decoder's blocks does not matter.
      const hashes = Array.from({ length: channels }, () => createHash('sha256'));
      let peak = 0;
      for await (const block of blocks()) {
        for (const [index, channel] of block.entries()) {
          hashes[index]?.update(channel);
          peak = Math.max(peak, peakOf(channel));
        }
      }
      const whole = createHash('sha256').update(`${sampleRateHz}`);
      for (const channel of hashes) whole.update(channel.digest());
      const [mediaType, fileBytes] = [MEDIA_TYPES[encoding] ?? null, (await stat(file.path)).size];
      return {
        audio: whole.digest('hex'),
        facts: { mediaType, fileBytes, isWhole, sampleRateHz, channels, frames, peak },
      };
    });
  return readUnchanged(project, project.entry(take.id).record, inspect);
}

function peakOf(channel: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < channel.length; i++) peak = Math.max(peak, Math.abs(channel[i] as number));
  return peak;
}

/** The file itself if Roblox takes it, or else a converted copy. Nothing is written to disk. */
export async function payloadOf(project: Project, take: Take, facts: ClipFacts): Promise<Payload> {
  const file = project.audioFile(take);
  const { record } = project.entry(take.id);
  if (facts.mediaType !== null && conversionOf(facts) === null) {
    return { bytes: await readUnchanged(project, record, () => readFile(file.path)), mediaType: facts.mediaType };
  }
  const { convert } = await import('./convert.ts');
  return readUnchanged(project, record, () => withAudio(file, take, (audio) => convert(audio, facts.peak)));
}
