/** Much of what a recogniser gets wrong is not the voice's doing. These put the words meant back where that is shown. */
import { weighWording } from '../hearing/weigh-wording.ts';
import { diffWords } from '../review/diff.ts';
import { type Transcript, textOf, type Word } from '../transcript.ts';
import { readEnglish } from './english-words.ts';

/** Above this chance that the meant words were spoken lie about 19 in 20 mishearings, and 1 in 7 real changes. */
const DISPUTED_CHANCE = 0.38;

function restored(
  heard: readonly Word[],
  meant: readonly string[],
  isMeant: (words: Word[], text: string) => boolean,
): Word[] {
  return diffWords(heard, meant.join(' ')).flatMap(({ kind, firstWord, wordCount, scriptWords }) => {
    const words = heard.slice(firstWord, firstWord + wordCount);
    const [first] = words;
    if (kind !== 'changed' || !first || !isMeant(words, scriptWords.join(' '))) return words;
    return scriptWords.map((text) => ({ ...first, text, endMs: words.at(-1)?.endMs ?? first.endMs }));
  });
}

/** The weak vowels count as one, and stress and the breaks between words not at all. */
const soundsOf = (text: string): string =>
  (text.match(/[a-z]+(?:'[a-z]+)*/gi) ?? [])
    .flatMap((word) => readEnglish(word, '').phones)
    .map((phone) => phone.replace('IH0', 'AH0').replace(/\d/, ''))
    .join(' ');

/** "Weighed" for "wade" is no error in speech. Only English has a dictionary. */
export function withoutHomophones(
  { words, language }: Pick<Transcript, 'words' | 'language'>,
  meant: readonly string[],
): Word[] {
  if (language !== 'en') return words;
  return restored(
    words,
    meant,
    (heard, text) => !/\d/.test(textOf(heard) + text) && soundsOf(textOf(heard)) === soundsOf(text),
  );
}

/** Leaves only the differences where the aligner, which favours no common word over a rare one, hears as Whisper did. */
export function withoutDisputed(
  heard: readonly Word[],
  acoustics: Uint8Array | null,
  meant: readonly string[],
): Word[] {
  return restored(heard, meant, (words, text) => {
    const span = { startMs: words[0]?.startMs ?? 0, endMs: words.at(-1)?.endMs ?? 0 };
    return (weighWording(acoustics, span, textOf(words), text) ?? 0) > DISPUTED_CHANCE;
  });
}
