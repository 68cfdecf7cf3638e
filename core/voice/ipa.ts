/** Reads and edits IPA as eSpeak NG writes it, which is what Piper and ZipVoice were trained on. */
import { endsSentence } from '../text/punctuation.ts';
import { peel, type SaidWord } from './lexicon.ts';

const VOWEL = '[aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻ]';
/** Two vowels in a row are one syllable only in a diphthong. "iə" is two in "radio-" words, so it is left out. */
const PHONE = new RegExp(`[ˈˌ]?(?:[aeɔɑ]ɪ|[aoə]ʊ|[eɪʊ]ə|${VOWEL}|[^ˈˌ\\s])[ːˑʲ\\p{M}]*`, 'gu');
const HAS_VOWEL = new RegExp(VOWEL, 'u');

export const phonesOf = (ipa: string): string[] => ipa.match(PHONE) ?? [];
export const isVowel = (phone: string): boolean => HAS_VOWEL.test(phone);

/** Counting from 1, or 0 where no vowel has the main stress. */
export const stressedVowel = (ipa: string): number =>
  phonesOf(ipa)
    .filter(isVowel)
    .findIndex((phone) => phone.startsWith('ˈ')) + 1;

/** Dictionaries put the mark before the syllable, and the voices expect it before the vowel. */
export const withMarksOnVowels = (ipa: string): string =>
  ipa
    .normalize('NFD')
    .replace(/[/[\].]/g, '')
    .replaceAll("'", 'ˈ')
    .replaceAll(':', 'ː')
    .replaceAll('g', 'ɡ')
    .replace(new RegExp(`([ˈˌ])((?:(?!${VOWEL})\\S)+)`, 'gu'), '$2$1');

/** A number past the last vowel stresses the last. */
export function withStress(ipa: string, stress: number): string {
  if (stressedVowel(ipa) === stress) return ipa;
  const phones = phonesOf(ipa.replace(/[ˈˌ]/g, ''));
  const vowels = phones.flatMap((phone, index) => (isVowel(phone) ? index : []));
  const at = vowels[stress - 1] ?? vowels.at(-1);
  // The reduced vowels are never stressed in what the voices learned from.
  return phones
    .map((phone, index) => (index === at ? `ˈ${phone.replace(/^[əɐ]$/, 'ʌ').replace('ɚ', 'ɜː')}` : phone))
    .join('');
}

/** Each word's IPA, with the lexicon's word over the phonemiser's. */
export const withLexicon = (words: readonly SaidWord[], automatic: readonly string[]): string[] =>
  words.map(({ phonemes, stress }, index) => {
    const ipa = phonemes ? withMarksOnVowels(phonemes) : (automatic[index] ?? '');
    return stress ? withStress(ipa, stress) : ipa;
  });

function markAfter(word: string, isLast: boolean): string {
  const { before, bare, after } = peel(word);
  const marks = (bare ? after : before).normalize('NFKC').replaceAll('。', '.');
  if (endsSentence(word)) return /[?!]/.exec(marks)?.[0] ?? '.';
  // Without a closing mark, the voices clip their last word.
  return /[,;:—–、-]/.test(marks) ? ',' : isLast ? '.' : '';
}

/** What a voice is given: each sentence's IPA, with the punctuation that shapes its tune. */
export function sentencesOf(words: readonly SaidWord[], ipa: readonly string[]): string[] {
  const marked = words.map(({ text }, index) => `${ipa[index]}${markAfter(text, index === words.length - 1)}`);
  return marked
    .join(' ')
    .replace(/ +(?=[ ,.?!])/g, '')
    .split(/(?<=[.?!]) /)
    .map((sentence) => sentence.replace(/^[ ,]+/, '').normalize('NFD'))
    .filter((sentence) => /\p{L}/u.test(sentence));
}
