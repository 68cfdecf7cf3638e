import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { AacAnswer } from './aac-worker.ts';

let worker: Worker | undefined;
const inTurn = pLimit(1);

/** `config` is the first two bytes of the AudioSpecificConfig. The header's layout is that of ISO/IEC 13818-7. */
function framed(packet: Uint8Array, config: number): Buffer {
  const [rateIndex, channelConfig] = [(config >> 7) & 15, (config >> 3) & 15];
  const frame = Buffer.concat([Buffer.from([0xff, 0xf1, 0, 0, 0, 0, 0xfc]), packet]);
  frame.writeUInt32BE(((1 << 30) | (rateIndex << 26) | (channelConfig << 22) | (frame.length << 5) | 31) >>> 0, 2);
  return frame;
}

/** Decodes AAC-LC packets to interleaved samples, from a fresh state. */
export function decodeAac(packets: readonly Uint8Array[], config: number): Promise<AacAnswer> {
  const { buffer: adts } = new Uint8Array(Buffer.concat(packets.map((packet) => framed(packet, config))));
  return inTurn(async () => {
    const thread =
      worker ?? new Worker(new URL(`aac-worker${extname(import.meta.url)}`, import.meta.url), { execArgv: [] });
    // Put back only once it has answered, so that one that died is replaced.
    worker = undefined;
    thread.ref();
    thread.postMessage(adts, [adts]);
    const [answer] = await once(thread, 'message');
    thread.unref();
    worker = thread;
    return answer;
  });
}
