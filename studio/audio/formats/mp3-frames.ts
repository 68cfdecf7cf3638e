import { type Bytes, CHUNK_BYTES } from './format.ts';

/** Layer III's tables, from ISO/IEC 11172-3 and 13818-3. */
const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES_HZ = [44_100, 48_000, 32_000];
/** By the version field: 2.5, reserved, 2 and 1. */
const RATE_DIVISORS = [4, 0, 2, 1];
const HEADER_BYTES = 4;
const MAX_FRAME_BYTES = 1441;

export type Mp3Header = { sampleRateHz: number; channels: number; samples: number; bytes: number };

export function mp3HeaderAt(data: Buffer, at: number): Mp3Header | null {
  if (at + HEADER_BYTES > data.length || data[at] !== 0xff) return null;
  const word = data.readUInt32BE(at);
  const isLayer3 = (word & 0xe60000) === 0xe20000;
  const divisor = RATE_DIVISORS[(word >> 19) & 3];
  const kbps = (divisor === 1 ? MPEG1_KBPS : MPEG2_KBPS)[(word >> 12) & 15];
  const baseRateHz = MPEG1_RATES_HZ[(word >> 10) & 3];
  if (!isLayer3 || !divisor || !kbps || !baseRateHz) return null;
  const sampleRateHz = baseRateHz / divisor;
  const samples = divisor === 1 ? 1152 : 576;
  const bytes = Math.floor((samples * 125 * kbps) / sampleRateHz) + ((word >> 9) & 1);
  return { sampleRateHz, channels: ((word >> 6) & 3) === 3 ? 1 : 2, samples, bytes };
}

/** Eleven set bits occur in any data, so a frame is believed only when others follow where it says. */
export function findMp3Frame(data: Buffer, from: number): number {
  for (let at = data.indexOf(0xff, from); at >= 0; at = data.indexOf(0xff, at + 1)) {
    const first = mp3HeaderAt(data, at);
    const second = first && mp3HeaderAt(data, at + first.bytes);
    const third = first && second && mp3HeaderAt(data, at + first.bytes + second.bytes);
    if (third && third.sampleRateHz === first.sampleRateHz) return at;
  }
  return -1;
}

export type Mp3Frame = Mp3Header & { position: number; data: Buffer };

/** The frames, a chunk's worth at a time, without the tags between them. The last one's data may be cut short. */
export async function* mp3Frames(bytes: Bytes, start: number): AsyncGenerator<Mp3Frame[]> {
  for (let position = start; position < bytes.size; ) {
    const data = await bytes.read(position, CHUNK_BYTES + 3 * MAX_FRAME_BYTES);
    const frames: Mp3Frame[] = [];
    let at = 0;
    while (at < CHUNK_BYTES) {
      const header = mp3HeaderAt(data, at);
      if (header) frames.push({ ...header, position: position + at, data: data.subarray(at, at + header.bytes) });
      const next = header ? at + header.bytes : findMp3Frame(data, at);
      at = next < 0 ? CHUNK_BYTES : next;
    }
    yield frames;
    position += at;
  }
}
