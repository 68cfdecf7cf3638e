/**
 * Whisper writes something for every sound: "you" over room tone, "Thank you." over a hum, a caption over music.
 * The figures here are from base and small on noise, game effects and music, against one-word prompts and shouts.
 */
import { BAND_COUNT, type Bands, meanOf } from './bands.ts';
import { type Hypothesis, isConfirmed } from './hypothesis.ts';
import { sum } from './linear.ts';
import { type WhisperResult, wordsOf } from './reading.ts';
import { plainWords, spell } from './spelling.ts';

/** A `vocalisation` may be a word ("Hey!") or a grunt that sounds like one. Only the script or a person can tell. */
export type Verdict = 'speech' | 'vocalisation' | 'wordless';

/** Under the default threshold for review, so that a vocalisation is queued unless the script agrees with it. */
export const VOCALISATION_CONFIDENCE = 0.45;

/** Whisper's chance of no speech is 0.66-0.97 on noise, but reaches 0.9 on a real word too. It needs a second sign. */
const NO_SPEECH = { likely: 0.65, possible: 0.45, notRuledOut: 0.15 };
/** With no speech likely, real words cost under 2 nats and invented ones over 3. With it possible, 4 and 5. */
const GUESSWORK_LOG_PROB = { likely: -3, possible: -5 };
/** Nats for each letter. turbo gives noise no chance of being no speech, so there the aligner must tell. */
const CONTRADICTED_MISFIT = 3;
/** A window no longer than this holds a syllable or two, in which Whisper has no context to go by. */
const BRIEF_MS = 1000;
/** No voice holds every band within this range for this long. A step as long as a syllable would level "November". */
const STEADY = { rangeDb: 7, lengthMs: 800, stepMs: 100 };

const STOCK_PHRASE = /^(?:YOU|I|MUSIC|APPLAUSE|SILENCE|THE END|THANK YOU|THANKS?(?: YOU)?(?: SO MUCH)? FOR WATCHING)$/;
const HUM = /^H*M[HM]*$/;
const DRONE = /^(?:B?U+|O+|OO+H+|[OU]+M+)$/;
const INTERJECTION = /^(?:(?:[HW]?[AEIOUY]+[HW]*)+|[AEU]+R*G+H*|[HM]+|H?[OU]+[FP]+|WHOA|PA|LOL|WELL|BYE)$/;

export function judgeSpeech(chosen: Hypothesis, whisper: WhisperResult, bands: Bands): Verdict {
  const { words, spellings, alignment } = chosen;
  const parts = spellings.flatMap((spelling) => spelling.split('|'));
  const text = words.map((word) => word.text).join(' ');
  const letters = parts.join('').length;
  const noSpeech = Math.exp(whisper.noSpeechLogProb);
  // The search prefers longer readings, so its first may be a word spelled out whose numeral is much likelier.
  const logProb = Math.max(...whisper.readings.map((reading) => reading.logProb));
  const isUnheard = alignment !== null && sum(alignment.words.map((word) => word.lettersHeard)) === 0;
  // In many languages Whisper captions a sound in capitals.
  const isCaption = !alignment && letters > 4 && /\p{Lu}/u.test(text) && !/\p{Ll}|[.!?]$/u.test(text);

  const readsAsDrone = plainWords(text).every((word) => DRONE.test(word));
  const isDrone = (alignment ? isUnheard : /(\p{L})\1{7}/u.test(text)) && readsAsDrone;
  if (isDrone || parts.every((part) => HUM.test(part)) || isSteady(bands)) return 'wordless';
  const isStock = alignment !== null && STOCK_PHRASE.test(parts.join(' '));
  const isContradicted = (alignment?.misfit ?? 0) > CONTRADICTED_MISFIT * letters && !/[!?]/.test(text);
  const isInvented =
    (isStock && (isUnheard || isContradicted)) ||
    (noSpeech > NO_SPEECH.notRuledOut && isCaption) ||
    (noSpeech > NO_SPEECH.possible && (alignment ? isStock || isUnheard : logProb < GUESSWORK_LOG_PROB.possible)) ||
    (noSpeech > NO_SPEECH.likely && logProb < GUESSWORK_LOG_PROB.likely);
  if (isInvented && !isConfirmed(chosen)) return 'wordless';
  const isGuessedAt = alignment !== null && !isConfirmed(chosen) && bands.endMs - bands.startMs <= BRIEF_MS;
  return isGuessedAt || parts.every((part) => INTERJECTION.test(part)) ? 'vocalisation' : 'speech';
}

/** For captions, which have no aligner to contradict a stock phrase. */
export function withoutStockPhrase(result: WhisperResult): WhisperResult {
  const parts = result.readings
    .slice(0, 1)
    .flatMap(wordsOf)
    .flatMap(({ text }) => spell(text).split('|'));
  const isInvented = Math.exp(result.noSpeechLogProb) > NO_SPEECH.possible && STOCK_PHRASE.test(parts.join(' '));
  return isInvented ? { ...result, readings: [] } : result;
}

/** Room tone, hiss and mains hum, known without a model: the large models' chance of no speech is of no use. */
function isSteady(bands: Bands): boolean {
  const steps = Math.floor((bands.endMs - bands.startMs) / STEADY.stepMs);
  if (steps * STEADY.stepMs < STEADY.lengthMs) return false;
  return Array.from({ length: BAND_COUNT }, (_, band) =>
    Array.from({ length: steps }, (_, step) => meanOf(bands, band, step * STEADY.stepMs, (step + 1) * STEADY.stepMs)),
  ).every((levels) => Math.max(...levels) - Math.min(...levels) < STEADY.rangeDb);
}
