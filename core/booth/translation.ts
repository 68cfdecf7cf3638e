import { z } from 'zod';
import { languageCode } from '../transcript.ts';

/** `context` is the line before, which is read but not translated. */
export type TranslationRequest = { text: string; context: string | null; target: string };

let names: Intl.DisplayNames | undefined;

/** "French" for `fr`. Null for anything that is not a language's code. */
export function languageName(code: string): string | null {
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  // Intl throws on a malformed code.
  return /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?$/.test(code) ? (names.of(code) ?? null) : null;
}

/** In lower case, as Roblox heads its columns: `de`, `pt-br`, `zh-hans`. */
export const targetSchema = z
  .string()
  .transform((written) => written.trim().toLowerCase().replaceAll('_', '-'))
  .refine((code) => languageName(code) !== null, 'a language is named by its code, such as fr, pt-br or zh-hans');

/** A target that names a script, such as `zh-hant`, may differ in writing from what Whisper wrote. */
export const needsTranslation = (spoken: string | null, target: string): boolean =>
  spoken !== languageCode(target) || /-[a-z]{4}/.test(target);
