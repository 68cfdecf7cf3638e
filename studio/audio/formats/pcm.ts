import type { Bytes, Sound } from './format.ts';

/** WAV's format tags. Its 8-bit integers are unsigned; AIFF's signed ones get a tag that no WAV can hold. */
export const PCM_TAGS = { integer: 1, float: 3, aLaw: 6, muLaw: 7, signedByte: -1 } as const;

const FRAMES_PER_BLOCK = 65_536;

export type PcmLayout = { tag: number; channels: number; sampleBytes: number; littleEndian: boolean };

/** Fills one channel. Each form has a loop of its own, since a call for every sample costs three times as much. */
type Unpack = (view: DataView, out: Float32Array, first: number, stride: number, little: boolean) => void;

const finite = (sample: number): number => (Number.isFinite(sample) ? sample : 0);

/** The two companding laws of ITU-T G.711. */
function expandALaw(code: number): number {
  const bits = code ^ 0x55;
  const exponent = (bits >> 4) & 7;
  const step = ((bits & 15) << 4) + 8;
  return (exponent === 0 ? step : (step + 256) << (exponent - 1)) * (bits & 0x80 ? 1 : -1);
}

function expandMuLaw(code: number): number {
  const bits = ~code;
  return (((((bits & 15) << 3) + 132) << ((bits >> 4) & 7)) - 132) * (bits & 0x80 ? -1 : 1);
}

const byTable = (expand: (code: number) => number): Unpack => {
  const table = Float32Array.from({ length: 256 }, (_, code) => expand(code) / 2 ** 15);
  return (view, out, first, stride) => {
    for (let i = 0; i < out.length; i++) out[i] = table[view.getUint8(first + i * stride)] ?? 0;
  };
};

/** By format tag and bytes per sample. Depths such as 12 or 20 bits are padded at the low end, so need no entry. */
const UNPACKERS: Record<string, Unpack> = {
  [`${PCM_TAGS.integer}/1`]: byTable((code) => (code - 128) << 8),
  [`${PCM_TAGS.signedByte}/1`]: byTable((code) => (code << 24) >> 16),
  [`${PCM_TAGS.aLaw}/1`]: byTable(expandALaw),
  [`${PCM_TAGS.muLaw}/1`]: byTable(expandMuLaw),
  [`${PCM_TAGS.integer}/2`]: (view, out, first, stride, little) => {
    for (let i = 0; i < out.length; i++) out[i] = view.getInt16(first + i * stride, little) / 2 ** 15;
  },
  [`${PCM_TAGS.integer}/3`]: (view, out, first, stride, little) => {
    const [low, high] = little ? [first, first + 1] : [first + 2, first];
    for (let i = 0; i < out.length; i++) {
      out[i] = ((view.getInt16(high + i * stride, little) << 8) | view.getUint8(low + i * stride)) / 2 ** 23;
    }
  },
  [`${PCM_TAGS.integer}/4`]: (view, out, first, stride, little) => {
    for (let i = 0; i < out.length; i++) out[i] = view.getInt32(first + i * stride, little) / 2 ** 31;
  },
  [`${PCM_TAGS.float}/4`]: (view, out, first, stride, little) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(view.getFloat32(first + i * stride, little));
  },
  [`${PCM_TAGS.float}/8`]: (view, out, first, stride, little) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(Math.fround(view.getFloat64(first + i * stride, little)));
  },
};

/** For `frames` frames that lie at `start` in the file. Null for a layout that is not PCM. */
export function pcmReader(bytes: Bytes, layout: PcmLayout, start: number, frames: number): Sound['blocksFrom'] | null {
  const { tag, channels, sampleBytes, littleEndian } = layout;
  const unpack = UNPACKERS[`${tag}/${sampleBytes}`];
  if (!unpack) return null;
  const stride = channels * sampleBytes;
  return async function* (first) {
    for (let frame = first; frame < frames; frame += FRAMES_PER_BLOCK) {
      const data = await bytes.read(start + frame * stride, Math.min(FRAMES_PER_BLOCK, frames - frame) * stride);
      const view = new DataView(data.buffer, data.byteOffset, data.length);
      yield Array.from({ length: channels }, (_, channel) => {
        const out = new Float32Array(Math.floor(data.length / stride));
        unpack(view, out, channel * sampleBytes, stride, littleEndian);
        return out;
      });
    }
  };
}
