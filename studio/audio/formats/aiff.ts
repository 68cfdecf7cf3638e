import { truncatedAudio, unsupportedAudio } from '../faults.ts';
import { findChunks } from './chunks.ts';
import type { Bytes, Sound } from './format.ts';
import { PCM_TAGS, type PcmLayout, pcmReader } from './pcm.ts';

/** AIFF-C's names for sound that is not really compressed. Plain AIFF is `none`. */
const FORMS: Record<string, Partial<PcmLayout>> = {
  none: {},
  twos: {},
  in24: {},
  in32: {},
  sowt: { littleEndian: true },
  'raw ': { tag: PCM_TAGS.integer, sampleBytes: 1 },
  fl32: { tag: PCM_TAGS.float, sampleBytes: 4 },
  fl64: { tag: PCM_TAGS.float, sampleBytes: 8 },
  alaw: { tag: PCM_TAGS.aLaw, sampleBytes: 1 },
  ulaw: { tag: PCM_TAGS.muLaw, sampleBytes: 1 },
};

export async function openAiff(bytes: Bytes): Promise<Sound> {
  const isAiffC = (await bytes.read(8, 4)).toString('latin1') === 'AIFC';
  const chunks = await findChunks(bytes, false, ['COMM', 'SSND']);
  const common = await chunks.contentOf('COMM', isAiffC ? 22 : 18);
  const [channels, frames] = [common.readUInt16BE(0), common.readUInt32BE(2)];
  // An 80-bit float: a biased exponent, then a mantissa whose first 32 bits hold any real rate.
  const sampleRateHz = Math.round(common.readUInt32BE(10) * 2 ** (common.readUInt16BE(8) - 16_383 - 31));
  const name = isAiffC ? common.toString('latin1', 18, 22).toLowerCase() : 'none';
  const sampleBytes = Math.ceil(common.readUInt16BE(6) / 8);
  const tag = sampleBytes === 1 ? PCM_TAGS.signedByte : PCM_TAGS.integer;
  const layout = { tag, channels, sampleBytes, littleEndian: false, ...FORMS[name] };

  const start = chunks.placeOf('SSND').start + 8 + (await chunks.contentOf('SSND', 8)).readUInt32BE(0);
  const blocksFrom = FORMS[name] ? pcmReader(bytes, layout, start, frames) : null;
  if (!blocksFrom) throw unsupportedAudio(bytes.name, 'a compressed AIFF');
  if (start + frames * channels * layout.sampleBytes > bytes.size) throw truncatedAudio(bytes.name);
  return { encoding: 'aiff', sampleRateHz, channels, frames, blocksFrom };
}
