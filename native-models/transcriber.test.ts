import { expect, test, vi } from 'vitest';
import { acousticsOf, gap, readingOf, soundIn, whisperSaid } from '../core/hearing/testing/synthetic.ts';
import { textOf } from '../core/transcript.ts';
import type { Listeners } from './listeners.ts';
import { Transcriber } from './transcriber.ts';

const READ = 'R_E_E_L_|_I_T_|_I_N_|';

function listenersWith(whisper: Listeners['whisper'], aligner: Listeners['aligner']): Listeners {
  return { device: 'cpu', precision: 'int8', paddingFrames: 224, atOnce: 1, whisper, aligner, close: async () => {} };
}

test('a language is found even when Whisper, told to hear English in it, writes only a stock phrase', async () => {
  const listeners = listenersWith(
    async (_, language) => ({
      ...whisperSaid(readingOf(language === 'ru' ? ' Тяни скорее.' : ' Thank you for watching.')),
      languages: [{ code: 'ru', chance: 0.7 }],
    }),
    async () => acousticsOf(`${gap(12)}${'Z_X_Q_J_'.repeat(8)}${gap(12)}`),
  );
  const transcript = await new Transcriber(listeners, null, []).transcribe(soundIn(1760, [240, 1520]));
  expect([transcript.language, textOf(transcript.words)]).toEqual(['ru', 'Тяни скорее.']);
});

test("a skipped read is found by hearing its half again, with the aligner's scores of the whole", async () => {
  const aligner = vi.fn(async () => acousticsOf(gap(12) + READ + gap(79) + READ + gap(13)));
  const whisper = vi.fn(async () => whisperSaid(readingOf(' Reel it in.')));
  const listeners = listenersWith(whisper, aligner);
  const sound = soundIn(4000, [1000, 1420], [3000, 3420]);
  const { words, doubts } = await new Transcriber(listeners, 'en', []).transcribe(sound);
  expect([textOf(words), doubts]).toEqual(['Reel it in. Reel it in.', []]);
  expect(Math.abs(words[3].startMs - 3000)).toBeLessThanOrEqual(25);
  expect([aligner.mock.calls.length, whisper.mock.calls.length]).toEqual([1, 2]);
});
