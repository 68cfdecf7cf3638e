import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { sum } from '../../core/hearing/linear.ts';
import { writeQoa } from '../../studio/audio/write-qoa.ts';
import { startChecker } from '../../studio/voice/checker.ts';
import { mixPieces, OUTPUT_RATE_HZ } from '../../studio/voice/mixdown.ts';
import { JOB } from './cache.ts';
import type { Voiced } from './quality.ts';

const TAKES = 24;
/** It ships no types, so it is imported by a name that the compiler does not follow. */
const PEER = 'qoa-format';

async function timed(name: string, seconds: number, work: () => unknown): Promise<void> {
  const startedAtMs = performance.now();
  await work();
  console.log(`${name}: ${((1000 * seconds) / (performance.now() - startedAtMs)).toFixed(1)} times real time`);
}

export async function benchSpeed({ shelf, pieces }: Voiced, model: string): Promise<void> {
  const takes = pieces.slice(0, TAKES).flatMap((piece) =>
    shelf
      .takesOf(piece)
      .slice(0, 1)
      .map((take) => ({ ...take, piece })),
  );
  const sounds = await Promise.all(takes.map(async (take) => ({ ...(await shelf.soundOf(take)), take, pauseMs: 0 })));
  const seconds = sum(sounds.map(({ samples, sampleRateHz }) => samples.length / sampleRateHz));
  console.log(`${takes.length} takes, ${seconds.toFixed(0)} s, on ${availableParallelism()} cores`);

  await timed(`Checking with ${model}, with the loading of every model`, seconds, async () => {
    const checker = await startChecker(model, 'en', JOB);
    await pLimit(checker.concurrency).map(sounds, ({ take, ...sound }) =>
      checker.check(
        { ...sound, ipa: take.spoken.ipa },
        take.piece.words.map(({ text }) => text),
      ),
    );
    await checker.close();
  });
  await timed('Assembly with QOA', seconds, () => sounds.map((sound) => writeQoa(mixPieces([sound], -20).samples)));

  const { samples } = mixPieces(sounds, -20);
  const peer: { encode: (audio: object) => Uint8Array } = await import(PEER);
  await timed('QOA alone', samples.length / OUTPUT_RATE_HZ, () => writeQoa(samples));
  await timed(`QOA by ${PEER}`, samples.length / OUTPUT_RATE_HZ, () =>
    peer.encode({ channelData: [samples], sampleRate: OUTPUT_RATE_HZ }),
  );
}
