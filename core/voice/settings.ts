import { z } from 'zod';
import { languageCode } from '../transcript.ts';

const text = z.string().trim().min(1);
const weight = z.number().min(0).max(100);
const share = z.number().min(0).max(1);

export const lexiconEntrySchema = z
  .strictObject({
    /** A word, a phrase, or a stem that ends in `*`. */
    word: text.regex(/[\p{L}\p{N}]/u, 'it needs a letter or a digit'),
    /** What to say instead. */
    say: text.optional(),
    /** The whole word in IPA. */
    phonemes: text.optional(),
    /** Which vowel is stressed, counting from 1. */
    stress: z.int().min(1).max(20).optional(),
    language: text.optional(),
  })
  .refine(({ say, phonemes, stress }) => say ?? phonemes ?? stress, 'give "say", "phonemes" or "stress"')
  .refine(({ word, phonemes }) => !(phonemes && word.endsWith('*')), 'phonemes are for a whole word, not a stem');

export const castingSchema = z
  .strictObject({
    /** Empty for the lines that name none. */
    speaker: z.string(),
    language: text.overwrite(languageCode).default('en'),
    /** A Piper voice's name or `.onnx` file. With `reference`, the folder of a ZipVoice model. */
    voice: text,
    /** For a Piper model that holds several voices. */
    speakerId: z.int().nonnegative().default(0),
    speed: z.number().min(0.5).max(2).default(1),
    /** The recorded take to clone, by its name. */
    reference: text.optional(),
    /** The user's word that the actor has agreed to be cloned. */
    permission: z.boolean().default(false),
  })
  .refine(({ reference, permission }) => !reference || permission, "cloning needs the actor's permission");

export const voiceSettingsSchema = z.strictObject({
  cast: z.array(castingSchema).default([]),
  lexicon: z.array(lexiconEntrySchema).default([]),
  maxCharacters: z.int().min(20).max(1000).default(380),
  seeds: z.int().min(1).max(20).default(3),
  /** Further seeds for a piece with no passing take. */
  retrySeeds: z.int().min(0).max(20).default(2),
  pass: z
    .strictObject({
      minCharactersPerSecond: z.number().min(0).max(100).default(7),
      maxCharactersPerSecond: z.number().min(0).max(100).default(19),
      maxWer: share.default(0.12),
      freeWrongWords: z.int().min(0).max(100).default(1),
      /** A piece of up to this many words is held to `maxCer` instead. */
      shortWords: z.int().min(0).max(100).default(3),
      maxCer: share.default(0.35),
      /** Also fails what an error rate lets through in a long piece, such as a cut-off end or a lost "not". */
      rejectBroken: z.boolean().default(true),
    })
    .prefault({}),
  weights: z
    .strictObject({
      stress: weight.default(6),
      mos: weight.default(0.5),
      similarity: weight.default(2),
      wer: weight.default(3),
      pitchSpread: weight.default(0),
    })
    .prefault({}),
  /** A person's choice of take for a piece, both by their hashes. */
  chosen: z.record(z.string(), z.string()).default({}),
});

export type VoiceSettings = z.infer<typeof voiceSettingsSchema>;
export type LexiconEntry = z.infer<typeof lexiconEntrySchema>;
export type Casting = z.infer<typeof castingSchema>;
