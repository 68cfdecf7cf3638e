import { fileURLToPath } from 'node:url';
import { readForModels } from '../../studio/audio/read.ts';

async function read(url: string | URL) {
  return (await readForModels({ path: fileURLToPath(url), name: String(url) })).samples;
}

export const demoTake = (file: string) => read(new URL(`../../resources/demo/${file}`, import.meta.url));

/** Trimmed to its sound, so that it starts where it is put. */
export const spoken = (name: string) => read(new URL(`./audio/${name}.ogg`, import.meta.url));

/** Lays sounds over a quiet room, each at its time in seconds. */
export function arrange(seconds: number, ...sounds: [atSeconds: number, samples: Float32Array][]) {
  let [state, low] = [1, 0];
  const samples = new Float32Array(Math.round(seconds * 16_000)).map(() => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    low = 0.9 * low + state / 2 ** 31;
    return 0.001 * low;
  });
  for (const [atSeconds, sound] of sounds) {
    const from = Math.round(atSeconds * 16_000);
    samples.set(
      sound.map((value, at) => value + (samples[from + at] ?? 0)),
      from,
    );
  }
  return samples;
}
