import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { StudioError } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import { type ClipFacts, conversionOf } from '../../core/upload/limits.ts';
import type { Encoding } from '../audio/formats/format.ts';
import { withAudio } from '../audio/open.ts';
import type { Project } from '../project/project.ts';
import { stampOf } from '../project/scan.ts';
import type { Payload } from './open-cloud.ts';

const MEDIA_TYPES: Partial<Record<Encoding, string>> = {
  pcm: 'audio/wav',
  flac: 'audio/flac',
  vorbis: 'audio/ogg',
  mp3: 'audio/mpeg',
};

let lastHashed: { key: string; hash: Promise<string> } | undefined;

/** Remembered, because every region of a long recording asks. */
function hashOf(path: string, stamp: string): Promise<string> {
  const key = `${stamp} ${path}`;
  if (lastHashed?.key !== key)
    lastHashed = { key, hash: text(createReadStream(path).compose(createHash('sha256').setEncoding('hex'))) };
  return lastHashed.hash;
}

/** Sound other than what was reviewed must never go out under a take's name. */
export async function unchanged<T>(project: Project, take: Take, reading: Promise<T>): Promise<T> {
  const result = await reading;
  const { path } = project.audioFile(take);
  // Copying a project changes every stamp and no byte, so a new stamp only says that the bytes must be compared.
  const stamp = stampOf(path);
  if (stamp === project.entry(take.id).record.stamp || (await hashOf(path, stamp)) === take.sourceHash) return result;
  throw new StudioError({
    code: 'audio-changed',
    message: `${take.file} has changed since it was transcribed.`,
    fix: 'Transcribe it again, then try again.',
  });
}

/** Decodes a take. Its hash is of the sound alone, so a retagged copy or a FLAC of a WAV is not paid for twice. */
export function inspectClip(project: Project, take: Take): Promise<{ audio: string; facts: ClipFacts }> {
  const file = project.audioFile(take);
  const inspection = withAudio(file, take, async ({ encoding, sampleRateHz, channels, frames, isWhole, blocks }) => {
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
  return unchanged(project, take, inspection);
}

function peakOf(channel: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < channel.length; i++) peak = Math.max(peak, Math.abs(channel[i] as number));
  return peak;
}

/** The file itself if Roblox takes it, or else a converted copy. Nothing is written to disk. */
export async function payloadOf(project: Project, take: Take, facts: ClipFacts): Promise<Payload> {
  const file = project.audioFile(take);
  if (facts.mediaType !== null && conversionOf(facts) === null) {
    return { bytes: await unchanged(project, take, readFile(file.path)), mediaType: facts.mediaType };
  }
  const { convert } = await import('./convert.ts');
  return unchanged(
    project,
    take,
    withAudio(file, take, (audio) => convert(audio, facts.peak)),
  );
}
