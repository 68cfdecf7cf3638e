import { joinSounds } from '../../core/voice/assemble.ts';
import type { Check } from '../../core/voice/check.ts';
import { castingSchema } from '../../core/voice/settings.ts';
import { startSynthesiser } from '../../native-models/voice/synthesiser.ts';
import type { Mono } from '../../studio/audio/mono.ts';
import type { VoicedPiece } from '../../studio/voice/plan.ts';
import { joinSamples } from '../corpus/answers.ts';
import { between, seeded } from '../corpus/random.ts';
import { JOB } from './cache.ts';
import { VOICES } from './paragraphs.ts';

export const FAULTS = [
  'dropped phrase',
  'cut-off end',
  'foreign words in front',
  'double speed',
  'another voice',
] as const;

type FaultMaker = {
  plant: (fault: (typeof FAULTS)[number], piece: VoicedPiece, clean: Mono, check: Check) => Promise<Mono>;
  close: () => Promise<void>;
};

/** As a reference with a clipped end leaks into a clone: in the take's own voice, and half of them not English. */
const FOREIGN_WORDS = [
  'ænd sˈəʊ ðˈɛn',
  'dˈɔbɹɪj vjˈɛtʃɛɹ',
  'hiː sˈɛd',
  'ɡˈuːtən mˈɔɹɡən',
  'bˌɪfˈɔː ðˈat',
  'bwˈɛnɒs dˈiːas',
];

export async function startFaultMaker(): Promise<FaultMaker> {
  const voices = await Promise.all(
    VOICES.map((voice) => startSynthesiser(castingSchema.parse({ speaker: '', voice }), null, '.', JOB)),
  );
  return {
    async plant(fault, piece, { samples, sampleRateHz }, { times }) {
      const random = seeded(`${fault} ${piece.text}`);
      const isOwn = (_: unknown, at: number): boolean => VOICES[at] === piece.voice.casting.voice;
      const [own, other] = [voices.find(isOwn), voices.find((voice, at) => !isOwn(voice, at))];
      if (!own || !other) throw new Error('The paragraphs were read by another voice.');
      const frameAt = (ms = 0): number => Math.round((ms * sampleRateHz) / 1000);
      switch (fault) {
        case 'dropped phrase': {
          const first = Math.floor(between(random, 1, times.length - 4));
          const next = first + Math.floor(between(random, 2, 5));
          return {
            sampleRateHz,
            samples: joinSamples([
              samples.subarray(0, frameAt(times[first]?.[0])),
              samples.subarray(frameAt(times[next]?.[0])),
            ]),
          };
        }
        case 'cut-off end':
          return {
            sampleRateHz,
            samples: samples.slice(0, frameAt((times.at(-1)?.[1] ?? 0) - between(random, 200, 800))),
          };
        case 'foreign words in front': {
          const phonemes = FOREIGN_WORDS[Math.floor(between(random, 0, FOREIGN_WORDS.length))];
          const leak = await own.render([{ text: 'foreign', phonemes }], 1);
          return {
            sampleRateHz,
            samples: joinSounds(
              [
                { ...leak, pauseMs: 150 },
                { samples, pauseMs: 0 },
              ],
              sampleRateHz,
            ).samples,
          };
        }
        case 'double speed':
          return own.render(piece.words, 2);
        case 'another voice':
          return other.render(piece.words, 1);
      }
    },
    close: async () => void (await Promise.all(voices.map((voice) => voice.close()))),
  };
}
