import { EncodedPacketSink, Input, MP4, QTFF, StreamSource } from 'mediabunny';
import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { decodeAac } from './aac.ts';
import { type Block, type Bytes, type Sound, sliceBlocks } from './format.ts';

const PACKET_FRAMES = 1024;
const LOW_COMPLEXITY = 2;
/** About ten seconds. Batches start at fixed places, so that a span decodes to the same samples as the whole file. */
const BATCH_PACKETS = 512;
/** A packet overlaps the one before it, and the decoder gives nothing for the first that it is fed. */
const RUN_UP_PACKETS = 2;
/** Eight hours of sound has a 6 MB index. The rest is room for cover art. */
const MAX_INDEX_BYTES = 64_000_000;
const MAX_BOXES = 100_000;

/** The `moov` box. Walked to here because the demuxer reads a truncated file as a shorter one. */
async function indexOf(bytes: Bytes): Promise<Buffer> {
  let index: Buffer | undefined;
  for (let position = 0, count = 0; position + 8 <= bytes.size && count < MAX_BOXES; count++) {
    const header = await bytes.read(position, 16);
    const short = header.readUInt32BE(0);
    const size =
      short === 1 && header.length === 16 ? Number(header.readBigUInt64BE(8)) : short || bytes.size - position;
    const type = header.toString('latin1', 4, 8);
    if (position + size > bytes.size && (type === 'moov' || type === 'mdat')) throw truncatedAudio(bytes.name);
    if (type === 'moov') index = await bytes.read(position, Math.min(size, MAX_INDEX_BYTES));
    position += Math.max(8, size);
  }
  // A recorder writes the index last.
  if (!index) throw truncatedAudio(bytes.name);
  return index;
}

/** Apple's encoders give their delay and the true length in a tag, where others use an edit list. */
function appleGaps(index: Buffer): { delay: number; frames: number } | null {
  const at = index.indexOf('iTunSMPB');
  const fields =
    at < 0 ? null : / [\dA-F]{8} ([\dA-F]{8}) [\dA-F]{8} ([\dA-F]{16})/i.exec(index.toString('latin1', at, at + 128));
  const [delay = 0, frames = 0] = (fields ?? []).slice(1).map((hex) => Number.parseInt(hex, 16));
  return frames > 0 ? { delay, frames } : null;
}

export async function openM4a(bytes: Bytes): Promise<Sound> {
  const apple = appleGaps(await indexOf(bytes));
  const source = new StreamSource({
    getSize: () => bytes.size,
    read: (start, end) => bytes.read(start, end - start),
    prefetchProfile: 'fileSystem',
  });
  const track = await new Input({ formats: [MP4, QTFF], source }).getPrimaryAudioTrack();
  const {
    codec,
    description,
    sampleRate: sampleRateHz = 0,
    numberOfChannels: channels = 0,
  } = (await track?.getDecoderConfig()) ?? {};
  const config =
    codec?.startsWith('mp4a.40') && description instanceof Uint8Array ? Buffer.from(description).readUInt16BE() : 0;
  const notPlainAac = (): Error =>
    unsupportedAudio(bytes.name, 'an M4A of something other than AAC-LC, such as Apple Lossless or HE-AAC');
  // Channel configuration 0 is a layout that is described apart.
  if (!track || config >> 11 !== LOW_COMPLEXITY || ((config >> 3) & 15) === 0) throw notPlainAac();

  const sink = new EncodedPacketSink(track);
  const firstSeconds = await track.getFirstTimestamp();
  // An edit list shows as a start before zero. With no word of a delay, the least that AAC can have is assumed.
  const delay = apple?.delay ?? (firstSeconds < 0 ? Math.round(-firstSeconds * sampleRateHz) : PACKET_FRAMES);
  const frames = apple?.frames ?? Math.round(((await track.computeDuration()) - firstSeconds) * sampleRateHz) - delay;

  async function decodeBatch(first: number): Promise<Block | null> {
    const from = Math.max(0, first - RUN_UP_PACKETS);
    const start = await sink.getPacket(firstSeconds + ((from + 0.5) * PACKET_FRAMES) / sampleRateHz);
    const packets: Uint8Array[] = [];
    for await (const { data } of start ? sink.packets(start) : [])
      if (packets.push(data) === first + BATCH_PACKETS - from) break;
    const wanted = (packets.length - (first - from)) * PACKET_FRAMES;
    if (wanted <= 0 || !packets[0]) return null;
    const answer = await decodeAac(first === 0 ? [packets[0], ...packets] : packets, config);
    if ('error' in answer) throw damagedAudio(bytes.name, 'part of its sound cannot be decoded', answer.error);
    if (answer.sampleRateHz !== sampleRateHz) throw notPlainAac();
    const offset = first === 0 ? 0 : (RUN_UP_PACKETS - 1) * PACKET_FRAMES;
    const { samples } = answer;
    if (samples.length !== (offset + wanted) * channels) throw damagedAudio(bytes.name, 'part of its sound is missing');
    return Array.from({ length: channels }, (_, channel) => {
      const out = new Float32Array(wanted);
      for (let i = 0; i < wanted; i++) out[i] = samples[(offset + i) * channels + channel] as number;
      return out;
    });
  }

  async function* decodeFrom(first: number): AsyncGenerator<Block> {
    for (let packet = first; packet * PACKET_FRAMES < delay + frames; packet += BATCH_PACKETS) {
      const block = await decodeBatch(packet);
      if (!block) return;
      yield block;
    }
  }

  function blocksFrom(frame: number): AsyncGenerator<Block> {
    const first = Math.floor((delay + frame) / PACKET_FRAMES / BATCH_PACKETS) * BATCH_PACKETS;
    return sliceBlocks(decodeFrom(first), delay + frame - first * PACKET_FRAMES);
  }
  return { encoding: 'aac', sampleRateHz, channels, frames, blocksFrom };
}
