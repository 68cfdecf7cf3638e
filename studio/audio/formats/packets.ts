import { EncodedPacketSink, FLAC, Input, OGG, StreamSource } from 'mediabunny';
import { type Bytes, CHUNK_BYTES } from './format.ts';

/** The whole packets of a FLAC or Ogg file, a few seconds at a time. Fed arbitrary chunks, libFLAC drops frames. */
export async function* packetsOf(bytes: Bytes): AsyncGenerator<Uint8Array[]> {
  const input = new Input({
    formats: [FLAC, OGG],
    source: new StreamSource({
      getSize: () => bytes.size,
      read: (start, end) => bytes.read(start, end - start),
      prefetchProfile: 'fileSystem',
    }),
  });
  try {
    const track = await input.getPrimaryAudioTrack();
    if (!track) return;
    let batch: Uint8Array[] = [];
    let batchBytes = 0;
    for await (const { data } of new EncodedPacketSink(track).packets()) {
      batch.push(data);
      // Silence packs into a few bytes, yet decodes to as much as anything else.
      batchBytes += Math.max(data.length, CHUNK_BYTES / 64);
      if (batchBytes < CHUNK_BYTES) continue;
      yield batch;
      batch = [];
      batchBytes = 0;
    }
    if (batch.length > 0) yield batch;
  } finally {
    input.dispose();
  }
}
