import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Bytes, bisect } from './format.ts';

/** Sizes, offsets and flags of a page are those of RFC 3533, section 6. */
export const PAGE_HEADER_BYTES = 27;
const MAX_PAGE_BYTES = 65_307;
const [CONTINUED, END_OF_STREAM] = [1, 4];
const CAPTURE = 'OggS\0';

/** `granule` is the frame at which the page's last whole packet ends, or -1 if none ends on it. */
type Page = {
  position: number;
  end: number;
  flags: number;
  serial: number;
  granule: number;
  sizes: Buffer;
  body: Buffer;
};

/** Null for a page that `data` does not hold whole. `offset` is where `data` lies in the file. */
function pageAt(data: Buffer, at: number, offset: number): Page | null {
  const table = at + PAGE_HEADER_BYTES;
  if (table > data.length) return null;
  const start = table + data.readUInt8(table - 1);
  const sizes = data.subarray(table, start);
  const end = sizes.reduce((sum, size) => sum + size, start);
  if (end > data.length) return null;
  const [flags, serial, granule] = [
    data.readUInt8(at + 5),
    data.readUInt32LE(at + 14),
    Number(data.readBigInt64LE(at + 6)),
  ];
  return { position: offset + at, end: offset + end, flags, serial, granule, sizes, body: data.subarray(start, end) };
}

/** The pages that start at or after `from`. The serial tells one from sound that happens to spell the capture. */
async function* pagesFrom(bytes: Bytes, from: number, serial: number): AsyncGenerator<Page> {
  for (let position = from; position < bytes.size; ) {
    const data = await bytes.read(position, 2 * MAX_PAGE_BYTES);
    let next = MAX_PAGE_BYTES;
    for (let at = data.indexOf(CAPTURE); at >= 0 && at < MAX_PAGE_BYTES; ) {
      const page = pageAt(data, at, position);
      const after = page?.serial === serial ? page.end - position : at + 1;
      if (page?.serial === serial) yield page;
      next = Math.max(next, after);
      at = data.indexOf(CAPTURE, after);
    }
    position += next;
  }
}

/** The granule of the page that closes the stream. */
export async function finalPosition(bytes: Bytes, serial: number): Promise<number> {
  const tail = await bytes.read(Math.max(0, bytes.size - 2 * MAX_PAGE_BYTES), 2 * MAX_PAGE_BYTES);
  for (let at = tail.lastIndexOf(CAPTURE); at > 0; at = tail.lastIndexOf(CAPTURE, at - 1)) {
    const page = pageAt(tail, at, 0);
    if (!page || !(page.flags & END_OF_STREAM)) continue;
    if (page.serial !== serial) throw unsupportedAudio(bytes.name, 'an Ogg of several streams');
    return page.granule;
  }
  throw truncatedAudio(bytes.name);
}

/** The first stream's packets, a page's worth at a time, less the first `skip`. */
export async function* oggPackets(bytes: Bytes, skip: number): AsyncGenerator<Buffer[]> {
  let pieces: Buffer[] = [];
  let [seen, expected] = [0, 0];
  for await (const { position, end, sizes, body } of pagesFrom(bytes, 0, (await bytes.read(14, 4)).readUInt32LE())) {
    if (position !== expected) throw damagedAudio(bytes.name, 'part of its sound is missing');
    expected = end;
    const packets: Buffer[] = [];
    let at = 0;
    for (const size of sizes) {
      if (seen >= skip) pieces.push(body.subarray(at, at + size));
      at += size;
      // A full segment says that its packet goes on.
      if (size === 255) continue;
      if (seen++ >= skip) packets.push(Buffer.concat(pieces));
      pieces = [];
    }
    if (packets.length > 0) yield packets;
  }
}

/** Streams made of the file's headers and its later pages: `rest` goes on to the end, and `opening` to `openingEnd`. */
export type Excerpt = { rest: Bytes; opening: Bytes; openingEnd: number };

/** An excerpt that starts shortly before a frame. Null near either end of the file's pages. */
export async function excerptBefore(bytes: Bytes, serial: number, frame: number): Promise<Excerpt | null> {
  let headersEnd = 0;
  for await (const { granule, end } of pagesFrom(bytes, 0, serial)) {
    if (granule > 0) break;
    if (granule === 0) headersEnd = end;
  }
  // A decoder cannot start on half a packet, and one page alone may yield nothing.
  async function openingAt(position: number): Promise<[Page, Page] | null> {
    let first: Page | undefined;
    for await (const page of pagesFrom(bytes, position, serial)) {
      if (first && page.granule >= 0) return page.flags & END_OF_STREAM ? null : [first, page];
      if (!(page.flags & CONTINUED)) first ??= page;
    }
    return null;
  }
  const from = await bisect(
    headersEnd,
    bytes.size,
    async (position) => ((await openingAt(position))?.[1].granule ?? frame) < frame,
  );
  const [first, last] = (from > headersEnd && (await openingAt(from))) || [];
  if (!first || !last) return null;

  const joined = (end: number): Bytes => {
    const size = headersEnd + end - first.position;
    async function read(position: number, length: number): Promise<Buffer> {
      const [stop, resume] = [Math.min(size, position + length), Math.max(position, headersEnd)];
      const head = await bytes.read(position, Math.min(stop, headersEnd) - position);
      return Buffer.concat([head, await bytes.read(resume - headersEnd + (first?.position ?? 0), stop - resume)]);
    }
    return { ...bytes, size, read };
  };
  return { rest: joined(bytes.size), opening: joined(last.end), openingEnd: last.granule };
}
