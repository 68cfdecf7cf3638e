/** Consecutive frames: one array for each channel, all of one length, with full scale at ±1. */
export type Block = Float32Array[];

/** An open file, as the formats see it. */
export type Bytes = {
  name: string;
  size: number;
  /** Differs for another file, and for this one once it changes. */
  stamp: string;
  /** Shorter than asked for at the end of the file. */
  read: (position: number, length: number) => Promise<Buffer>;
};

export type Encoding = 'pcm' | 'unusual-pcm' | 'flac' | 'vorbis' | 'opus' | 'ogg-flac' | 'mp3' | 'aiff' | 'aac';

export type Sound = {
  /** `pcm` is a well-formed RIFF WAV of 16 or 24 bits; every other WAV is `unusual-pcm`. */
  encoding: Encoding;
  sampleRateHz: number;
  channels: number;
  /** From the headers, so that a result is allocated once. */
  frames: number;
  /** Decodes from that frame on, without going through all that comes before it. It may run past the end. */
  blocksFrom: (frame: number) => AsyncGenerator<Block>;
};

/** Of compressed input per step: a few seconds of sound, so that a long file never holds up the event loop. */
export const CHUNK_BYTES = 65_536;

export async function* chunksOf(bytes: Bytes): AsyncGenerator<Buffer> {
  for (let position = 0; position < bytes.size; position += CHUNK_BYTES) yield await bytes.read(position, CHUNK_BYTES);
}

export const framesIn = (block: Block): number => block[0]?.length ?? 0;

/** Leaves out the first `skip` frames, and stops after `count` more. */
export async function* sliceBlocks(
  blocks: AsyncIterable<Block>,
  skip: number,
  count = Number.POSITIVE_INFINITY,
): AsyncGenerator<Block> {
  let position = 0;
  for await (const block of blocks) {
    const from = Math.max(0, skip - position);
    const to = Math.min(framesIn(block), skip + count - position);
    if (to > from) yield block.map((channel) => channel.subarray(from, to));
    position += framesIn(block);
    if (position >= skip + count) return;
  }
}

/** The last position at which `isBefore` holds, to within a chunk, for a test that holds up to some point. */
export async function bisect(
  from: number,
  to: number,
  isBefore: (position: number) => Promise<boolean>,
): Promise<number> {
  let [low, high] = [from, to];
  while (high - low > CHUNK_BYTES / 4) {
    const middle = Math.floor((low + high) / 2);
    if (await isBefore(middle)) low = middle;
    else high = middle;
  }
  return low;
}
