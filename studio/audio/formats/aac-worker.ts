import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';

export type AacAnswer = { samples: Float32Array; sampleRateHz: number } | { error: string };

// FFmpeg's decoder is built for bundlers. It wants these globals, would fetch its own file, and hooks uncaught errors,
// so it runs in a thread of its own, where none of that reaches the program.
const require = createRequire(import.meta.url);
Object.assign(globalThis, { require, __dirname: import.meta.dirname, fetch: undefined });
const { getAudioDecoder } = await import('audio-file-decoder');

async function decode(adts: ArrayBuffer): Promise<AacAnswer> {
  try {
    const decoder = await getAudioDecoder(require.resolve('audio-file-decoder/decode-audio.wasm'), adts);
    return { samples: decoder.decodeAudioData(0, -1, { multiChannel: true }), sampleRateHz: decoder.sampleRate };
  } catch (error) {
    return { error: String(error) };
  } finally {
    process.removeAllListeners('uncaughtException').removeAllListeners('unhandledRejection');
  }
}

parentPort?.on('message', async (adts: ArrayBuffer) => parentPort?.postMessage(await decode(adts)));
