import { damagedAudio, truncatedAudio } from '../faults.ts';
import type { Bytes } from './format.ts';

/** A DAW's file has about ten chunks before its sound. */
const MAX_CHUNKS = 1000;
/** The longest header that is read, an extensible WAV format. */
const LONGEST_CONTENT = 40;

export type Chunks = {
  /** The file's size as its header gives it. */
  declaredSize: number;
  has: (id: string) => boolean;
  placeOf: (id: string) => { start: number; size: number };
  contentOf: (id: string, leastBytes: number) => Promise<Buffer>;
};

/** Walks a RIFF or IFF file, which differ only in byte order, until the needed chunks are found. */
export async function findChunks(bytes: Bytes, littleEndian: boolean, needed: string[]): Promise<Chunks> {
  const sizeIn = (header: Buffer): number => (littleEndian ? header.readUInt32LE(4) : header.readUInt32BE(4));
  const declaredSize = sizeIn(await bytes.read(0, 8)) + 8;
  const places = new Map<string, { start: number; size: number }>();
  for (let position = 12, count = 0; !needed.every((id) => places.has(id)); count++) {
    const header = await bytes.read(position, 8);
    if (header.length < 8 && declaredSize > bytes.size) throw truncatedAudio(bytes.name);
    if (header.length < 8 || count > MAX_CHUNKS) throw damagedAudio(bytes.name, 'its format or its sound is missing');
    const size = sizeIn(header);
    places.set(header.toString('latin1', 0, 4), { start: position + 8, size });
    position += 8 + size + (size % 2);
  }
  const placeOf: Chunks['placeOf'] = (id) => places.get(id) ?? { start: 0, size: 0 };
  async function contentOf(id: string, leastBytes: number): Promise<Buffer> {
    const { start, size } = placeOf(id);
    const content = await bytes.read(start, Math.min(size, LONGEST_CONTENT));
    if (content.length >= leastBytes) return content;
    throw size < leastBytes ? damagedAudio(bytes.name, `its "${id}" chunk is incomplete`) : truncatedAudio(bytes.name);
  }
  return { declaredSize, has: (id) => places.has(id), placeOf, contentOf };
}
