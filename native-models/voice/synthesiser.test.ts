import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { splitWords } from '../../core/text/terms.ts';
import { castingSchema } from '../../core/voice/settings.ts';
import { meanPrint, similarityOf } from '../../core/voice/voice-print.ts';
import { writeModel } from '../onnx/graph.ts';
import { recordingJob, scratchFolder } from '../testing/job.ts';
import { demoTake } from '../testing/speech.ts';
import { espeakPhonemes } from './espeak.ts';
import { startVoiceMeter } from './meter.ts';
import { installedMos, installMos } from './mos-file.ts';
import { startSynthesiser } from './synthesiser.ts';

const { job } = recordingJob();
const wordsOf = (text: string) => splitWords(text).map((word) => ({ text: word }));

async function started(casting: object, recording: Parameters<typeof startSynthesiser>[1] = null) {
  const synthesiser = await startSynthesiser(castingSchema.parse({ speaker: '', ...casting }), recording, '.', job);
  onTestFinished(synthesiser.close);
  return synthesiser;
}

test('no two takes are the same, in one run or in two', async () => {
  const [first, second] = [
    await started({ voice: 'en_US-john-medium' }),
    await started({ voice: 'en_US-john-medium' }),
  ];
  const takes = await Array.fromAsync([first, first, second], (voice) => voice.render(wordsOf('Reel it in.'), 1));
  expect(new Set(takes.map(({ samples }) => samples.subarray(4000, 4010).join())).size).toBe(3);
});

test('a voice that cannot serve is refused, with the reason', async () => {
  await expect(started({ voice: 'nothing.onnx' })).rejects.toThrow('There is no voice "nothing.onnx"');
  await expect(started({ voice: 'en_US-john-medium', speakerId: 4 })).rejects.toThrow('has no speaker 4');
  await expect(started({ voice: 'en_US-john-medium', language: 'ru' })).rejects.toThrow('not "ru"');
});

// `.ci/run` installs it.
const hasEspeak = spawnSync('espeak-ng', ['--version']).status === 0;

test.runIf(hasEspeak)('other languages are pronounced by eSpeak NG, word by word', async () => {
  const ipa = await espeakPhonemes(wordsOf('Я живу в доме, --help 25 лет.'), 'ru');
  expect(ipa).toHaveLength(7);
  expect(ipa[3]).toMatch(/^dˈom/);
  await expect(espeakPhonemes(wordsOf('a'), 'nonsense')).rejects.toThrow('eSpeak NG');
});

/** Graphs with ZipVoice's inputs and outputs but no weights: each token of the text lasts four frames of noise. */
function writeHollowZipVoice(folder: string) {
  writeModel(folder, 'encoder', (graph) => {
    const [tokens, , promptFrames] = [
      graph.input('int64'),
      graph.input('int64'),
      graph.input('int64'),
      graph.input('float32'),
    ];
    const frames = graph.op('Add', [graph.op('Mul', [graph.size(tokens, 1), graph.ints([4])]), promptFrames]);
    return [
      [
        graph.op('ConstantOfShape', [graph.op('Concat', [graph.ints([1]), frames, graph.ints([100])], { axis: 0 })]),
        'float32',
      ],
    ];
  });
  writeModel(folder, 'decoder', (graph) => {
    const [, noise = ''] = Array.from({ length: 5 }, () => graph.input('float32'));
    return [[graph.op('Identity', [noise]), 'float32']];
  });
  const vocoder = {
    model_type: 'vocos',
    sample_rate: 24_000,
    n_fft: 1024,
    hop_length: 256,
    win_length: 1024,
    center: 1,
    window_type: 'hann',
    pad_mode: 'reflect',
    normalized: 0,
  };
  writeModel(
    folder,
    'vocos_24khz',
    (graph) => {
      const bins = graph.op('Tanh', [
        graph.slice(graph.op('Tile', [graph.input('float32'), graph.ints([1, 6, 1])]), 1, 0, 513),
      ]);
      return [0, 1, 2].map(() => [graph.op('Identity', [bins]), 'float32']);
    },
    vocoder,
  );
  writeFileSync(join(folder, 'tokens.txt'), [...' ,.ˈːɪiɹltnɡoʊ'].map((token, id) => `${token} ${id}\n`).join(''));
}

test("sherpa-onnx's ZipVoice is handed the reference's phonemes apart from the text's", async () => {
  const folder = scratchFolder();
  const recording = {
    samples: await demoTake('catches/2.wav'),
    sampleRateHz: 16_000,
    text: 'Reel it in, nice and slow.',
  };
  await expect(started({ voice: folder }, recording)).rejects.toThrow('it has no encoder.onnx');
  writeHollowZipVoice(folder);
  const { samples, sampleRateHz, ipa } = await (await started({ voice: folder }, recording)).render(
    wordsOf('Go, go.'),
    1,
  );
  expect(ipa).toEqual(['ɡˈoʊ', 'ɡˈoʊ']);
  expect([sampleRateHz, samples.length]).toEqual([24_000, ('ɡˈoʊ, ɡˈoʊ.'.length * 4 - 1) * 256]);
});

test('the voice print tells the captain from the shopkeeper', async () => {
  const meter = await startVoiceMeter(job);
  onTestFinished(meter.close);
  const printsOf = (...takes: string[]) =>
    Array.fromAsync(takes, async (take) => (await meter.measure(await demoTake(`${take}.wav`))).print);
  const captain = meanPrint(await printsOf('greetings/1', 'catches/1'));
  const likeness = (prints: Float32Array[]) => prints.map((print) => similarityOf(print, captain));
  const own = likeness(await printsOf('greetings/2', 'catches/3', 'idle/41', 'idle/43'));
  const others = likeness(await printsOf('shop/33', 'shop/34', 'shop/35', 'shop/37'));
  expect(Math.min(...own)).toBeGreaterThan(Math.max(...others) + 0.2);
});

// The model is on no hub: `.ci/run` installs it as a user would.
test.runIf(installedMos())("MOS agrees with its makers' code, and falls with noise", async () => {
  const meter = await startVoiceMeter(job);
  onTestFinished(meter.close);
  const speech = (await demoTake('monologues/legend.ogg')).subarray(0, 144_000);
  const { mos } = await meter.measure(speech);
  // From speechmos 0.0.1.1, with librosa.
  expect(mos).toBeCloseTo(4.112, 2);
  const noisy = await meter.measure(speech.map((sample, at) => sample + 0.03 * Math.sin(at * at)));
  expect(noisy.mos).toBeLessThan((mos ?? 0) - 0.5);
});

test('only the real DNSMOS model is installed', async () => {
  const file = join(scratchFolder(), 'model_v8.onnx');
  writeFileSync(file, 'something else');
  await expect(installMos(file)).rejects.toThrow('does not hold the DNSMOS');
});
