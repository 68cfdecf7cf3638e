import { damagedAudio } from '../faults.ts';
import { type Bytes, CHUNK_BYTES } from './format.ts';

/** All sizes and codes are those of RFC 9639, section 9.1. */
const LONGEST_HEADER_BYTES = 16;
/** 65,535 samples of 32 bits in eight channels. */
const LONGEST_FRAME_BYTES = 2 ** 21 + 1024;
const RATE_BYTES: Record<number, number> = { 12: 1, 13: 2, 14: 2 };

export type FlacHeader = { first: number; samples: number };
export type FlacFrame = FlacHeader & { data: Buffer };

/** `sample` is any frame's first four bytes. Its strategy, rate and depth are those of every other. */
export type FlacStream = { sample: Buffer; blockSize: number };

function crc8(data: Buffer): number {
  let sum = 0;
  for (const byte of data) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum & 0x80 ? 7 : 0)) & 0xff;
  }
  return sum;
}

function headerIn(data: Buffer, { sample, blockSize }: FlacStream): FlacHeader | null {
  if (data.length < 6 || ((data.readUInt32BE(0) ^ sample.readUInt32BE(0)) & 0xffff0f0f) !== 0) return null;
  // The number is coded as UTF-8 codes a character.
  const ones = Math.clz32(~(data.readUInt8(4) << 24));
  const numberEnd = 4 + Math.max(1, ones);
  const sizeCode = data.readUInt8(2) >> 4;
  const sizeBytes = sizeCode === 6 || sizeCode === 7 ? sizeCode - 5 : 0;
  const end = numberEnd + sizeBytes + (RATE_BYTES[data.readUInt8(2) & 15] ?? 0);
  if (sizeCode === 0 || end >= data.length || crc8(data.subarray(0, end)) !== data[end]) return null;
  const number = data
    .subarray(5, numberEnd)
    .reduce((sum, byte) => sum * 64 + (byte & 63), data.readUInt8(4) & (0x7f >> ones));
  const tabled = sizeCode === 1 ? 192 : (sizeCode < 6 ? 144 : 1) << sizeCode;
  const samples = sizeBytes ? data.readUIntBE(numberEnd, sizeBytes) + 1 : tabled;
  return { first: sample.readUInt8(1) & 1 ? number : number * blockSize, samples };
}

/**
 * The frames from the first that starts at or after `position`. A frame does not state its length, so it ends where
 * the header that must follow it is found. libFLAC is fed whole frames, because it drops some from arbitrary chunks.
 */
export async function* flacFrames(bytes: Bytes, stream: FlacStream, position: number): AsyncGenerator<FlacFrame> {
  const sync = stream.sample.subarray(0, 2);
  let data: Buffer = Buffer.alloc(0);
  let current: FlacHeader | null = null;
  let searched = 0;
  for (let next = position; next < bytes.size; next += CHUNK_BYTES) {
    data = Buffer.concat([data, await bytes.read(next, CHUNK_BYTES)]);
    const spare = next + CHUNK_BYTES < bytes.size ? LONGEST_HEADER_BYTES : 0;
    for (let at = data.indexOf(sync, searched); at >= 0 && at < data.length - spare; at = data.indexOf(sync, at + 1)) {
      const header = headerIn(data.subarray(at, at + LONGEST_HEADER_BYTES), stream);
      if (!header || (current && header.first !== current.first + current.samples)) continue;
      if (current) yield { ...current, data: data.subarray(0, at) };
      [current, data, at] = [header, data.subarray(at), 0];
    }
    searched = Math.max(1, data.length - LONGEST_HEADER_BYTES);
    if (data.length > LONGEST_FRAME_BYTES) throw damagedAudio(bytes.name, 'part of its sound is missing');
  }
  if (current) yield { ...current, data };
}
