/** Whole milliseconds from the start of the source. */
export type Span = { startMs: number; endMs: number };

export const overlaps = (a: Span, b: Span): boolean => a.startMs < b.endMs && b.startMs < a.endMs;

export type Word = Span & {
  /** As shown, with its punctuation and without surrounding spaces. */
  text: string;
  /** The chance that the word is right. Null once a person has typed or confirmed it. */
  confidence: number | null;
  /** No space goes before it, as between the words of Japanese. */
  attached: boolean;
};

/** A stretch where the sound and the words disagree. Held by time, so that it outlives edits to the words. */
export type SoundDoubt = Span & { reason: 'word-without-sound' | 'sound-without-words' | 'loop' };

export type Device = 'cpu' | 'cuda';

/** As in "on the CPU". */
export const deviceName = (device: Device | undefined): string => (device === 'cuda' ? 'CUDA' : 'the CPU');

/** What the models heard in one take. Never edited: a person's changes are decisions. */
export type Transcript = {
  /** In order of their starts. Empty for a wordless take. */
  words: Word[];
  doubts: SoundDoubt[];
  language: string;
  /** The device that really ran, which may not be the one asked for. */
  device: Device;
  /**
   * The aligner's frame-by-frame letter scores, packed by core/hearing. With them, edited text is timed again and
   * the script's wording is weighed against the sound without loading a model. Null where no aligner ran.
   */
  acoustics: Uint8Array | null;
};

/** Every model listens to mono at this rate. */
export const MODEL_SAMPLE_RATE_HZ = 16_000;

export function textOf(words: readonly Pick<Word, 'text' | 'attached'>[]): string {
  return words.map((word, index) => (index === 0 || word.attached ? word.text : ` ${word.text}`)).join('');
}

/** Whisper's code for a language that may be written `EN` or `pt-BR`. */
export const languageCode = (written: string): string =>
  written
    .trim()
    .toLowerCase()
    .replace(/[-_].*/, '');
