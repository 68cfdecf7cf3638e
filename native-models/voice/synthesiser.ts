import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { splitWords } from '../../core/text/terms.ts';
import { languageCode } from '../../core/transcript.ts';
import { joinSounds, trimmed } from '../../core/voice/assemble.ts';
import { sentencesOf, withLexicon } from '../../core/voice/ipa.ts';
import type { SaidWord } from '../../core/voice/lexicon.ts';
import type { Casting } from '../../core/voice/settings.ts';
import { Supervisor } from '../supervisor.ts';
import { espeakPhonemes } from './espeak.ts';
import { preparePiper } from './piper.ts';
import type { Rendering, SynthesisRequest, SynthesisSetup } from './synthesis-worker.ts';

export type { Rendering };

/** Each word's IPA, and the indexes of the words that no dictionary or lexicon entry gave. */
type Pronunciation = { ipa: string[]; guessed: number[] };

export type Synthesiser = {
  /** Keep this many calls to `render` under way. */
  concurrency: number;
  /** The models draw fresh noise for every call, so no two takes are the same. */
  render: (words: readonly SaidWord[], speed: number) => Promise<Rendering & Pronunciation>;
  close: () => Promise<void>;
};

type Loaded = Pick<SynthesisSetup, 'folder' | 'model'> & { espeakVoice: string };

const CORES = availableParallelism();
const STREAMS = Math.min(CORES, 4);
/** A sentence takes ZipVoice a minute on a slow core. */
const TIMEOUT_MS = 600_000;
/** The voices read one sentence at a time, and leave next to no silence after it. */
const SENTENCE_GAP_MS = 280;

async function loadPiper({ voice, speakerId, language }: Casting, base: string, job: Job): Promise<Loaded> {
  const { folder, config } = await preparePiper(voice, base, job);
  const unfit = (message: string, fix: string): StudioError => new StudioError({ code: 'voice-unfit', message, fix });
  if (speakerId >= config.num_speakers)
    throw unfit(`${voice} has no speaker ${speakerId}.`, `Choose one from 0 to ${config.num_speakers - 1}.`);
  if ((languageCode(config.espeak.voice) === 'en') !== (languageCode(language) === 'en'))
    throw unfit(`${voice} speaks "${config.espeak.voice}", not "${language}".`, 'Cast a voice of that language.');
  const { noise_scale: noiseScale, noise_w: noiseScaleW, length_scale: lengthScale } = config.inference;
  const vits = { model: 'model.onnx', tokens: 'tokens.txt', noiseScale, noiseScaleW, lengthScale };
  return { folder, model: { vits }, espeakVoice: config.espeak.voice };
}

function loadZipVoice({ voice, language }: Casting, base: string): Loaded {
  const folder = resolve(base, voice);
  const fileOf = (...names: string[]): string => {
    const name = names.find((each) => existsSync(join(folder, each)));
    if (name) return name;
    throw new StudioError({
      code: 'voice-unknown',
      message: `${folder} is not a ZipVoice model: it has no ${names[0]}.`,
      fix: "Unpack sherpa-onnx's ZipVoice release there, with vocos_24khz.onnx beside its encoder.",
    });
  };
  if (languageCode(language) !== 'en') {
    const message = `Cloning is for English lines only, and these are in "${language}".`;
    throw new StudioError({ code: 'voice-unfit', message, fix: 'Cast a Piper voice of that language.' });
  }
  const zipvoice = {
    encoder: fileOf('encoder.onnx', 'encoder.int8.onnx'),
    decoder: fileOf('decoder.onnx', 'decoder.int8.onnx'),
    vocoder: fileOf('vocos_24khz.onnx'),
    tokens: fileOf('tokens.txt'),
  };
  return { folder, model: { zipvoice }, espeakVoice: 'en-us' };
}

async function phonemise(words: readonly SaidWord[], espeakVoice: string): Promise<Pronunciation> {
  if (languageCode(espeakVoice) !== 'en')
    return { ipa: withLexicon(words, await espeakPhonemes(words, espeakVoice)), guessed: [] };
  const { englishPhonemes, isGuessed } = await import('../../core/voice/english.ts');
  return {
    ipa: withLexicon(words, englishPhonemes(words, espeakVoice === 'en-us' ? 'us' : 'gb')),
    guessed: words.flatMap(({ text, phonemes, stress }, at) => (!phonemes && !stress && isGuessed(text) ? at : [])),
  };
}

/** With `recording`, the voice is a clone of it. `base` is the folder that a voice's path starts from. */
export async function startSynthesiser(
  casting: Casting,
  recording: (Rendering & { text: string }) | null,
  base: string,
  job: Job,
): Promise<Synthesiser> {
  const { espeakVoice, ...loaded } = recording ? loadZipVoice(casting, base) : await loadPiper(casting, base, job);
  const referenceWords = splitWords(recording?.text ?? '').map((text) => ({ text }));
  const referenceIpa = sentencesOf(referenceWords, (await phonemise(referenceWords, espeakVoice)).ipa).join(' ');
  const supervisor = new Supervisor<SynthesisSetup, SynthesisRequest, Rendering>({
    role: 'voice',
    entry: new URL(`./synthesis-worker${extname(import.meta.url)}`, import.meta.url),
    setup: {
      ...loaded,
      threads: recording ? CORES : Math.floor(CORES / STREAMS),
      speakerId: casting.speakerId,
      reference: recording && { ...recording, ipa: referenceIpa },
    },
    announce: job.announce,
    signal: job.signal,
  });
  return {
    // ZipVoice's source of noise is not shared safely between threads.
    concurrency: recording ? 1 : STREAMS,
    async render(words, speed) {
      const { ipa, guessed } = await phonemise(words, espeakVoice);
      const parts: Rendering[] = [];
      for (const sentence of sentencesOf(words, ipa)) parts.push(await supervisor.ask({ sentence, speed }, TIMEOUT_MS));
      const sampleRateHz = parts[0]?.sampleRateHz;
      if (!sampleRateHz) {
        const fix = 'Add a lexicon entry that says how.';
        throw new StudioError({ code: 'unpronounceable', message: 'The voice cannot pronounce any of it.', fix });
      }
      const sounds = parts.map((part) => ({ ...trimmed(part.samples, sampleRateHz), pauseMs: SENTENCE_GAP_MS }));
      return { samples: joinSounds(sounds, sampleRateHz).samples, sampleRateHz, ipa, guessed };
    },
    close: () => supervisor.close(),
  };
}
