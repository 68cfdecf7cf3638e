/** English words as IPA in eSpeak NG's manner, without eSpeak NG, whose licence keeps it out of the app. */
import anyAscii from 'any-ascii';
import { englishReadingOf, isNumeral } from '../text/numerals.ts';
import { termsOf } from '../text/terms.ts';
import { readEnglish } from './english-words.ts';
import type { SaidWord } from './lexicon.ts';

/** Of the phonemes that a voice was trained on, which need not be the accent that it speaks with. */
export type Accent = 'us' | 'gb';

const table = (pairs: string): Map<string, string> =>
  new Map(pairs.split(/\s+/).map((pair) => pair.split('=') as [string, string]));

const SOUNDS = table(`CH=tʃ DH=ð G=ɡ HH=h JH=dʒ NG=ŋ R=ɹ SH=ʃ TH=θ Y=j ZH=ʒ AA=ɑː AH=ʌ AH0=ə AO=ɔː AW=aʊ AY=aɪ
  EH=ɛ ER=ɜː EY=eɪ IH=ɪ IY=iː IY0=i IY2=i OY=ɔɪ UH=ʊ UW=uː`);
const ACCENTS = { us: table('AE=æ OW=oʊ ER0=ɚ'), gb: table('AE=a OW=əʊ ER0=ə') };
const BRITISH_BEFORE_R = table('IH=iə IY=iə EH=eə UH=ʊə');

/** With no stress, or only the lesser one. */
const UNSTRESSED = new Set(
  `a an the and or but as at by for from in is it its it's of to was were am are be can could do does had has have he
   his her if i i'm i'll i've my our shall she than that that's their there they we will with would you you're your`.split(
    /\s+/,
  ),
);
const LIGHT = new Set(
  'about after been being before between him how into me not on onto over should so them through under until upon us where'.split(
    ' ',
  ),
);

const isVowel = (phone: string | undefined): boolean => /\d/.test(phone ?? '');

/** The letters of the vowel at `at`, or of the whole word where letters and sounds do not pair off. */
function lettersOf(phones: readonly string[], at: number, word: string): string {
  const count = phones.filter(isVowel).length;
  const spellings = [word, word.replace(/e([sd]?)$/, '$1')].map((each) => each.match(/[aeiouy]+/g) ?? []);
  return spellings.find(({ length }) => length === count)?.[phones.slice(0, at).filter(isVowel).length] ?? word;
}

/** The dictionary is American and has one weak vowel, so only the spelling tells "lot" from "father". */
function bySpelling(phones: readonly string[], at: number, word: string, accent: Accent): string | undefined {
  const [phone = '', next = ''] = phones.slice(at);
  const [name, letters] = [phone.replace(/\d/, ''), lettersOf(phones, at, word)];
  if (phone === 'AH0') {
    if (at === 0) return { a: 'ɐ', u: 'ʌ' }[word.charAt(0)];
    const isAffix = (at === phones.length - 2 && /^[DZT]$/.test(next)) || (at === 1 && /^[rbd]e/.test(word));
    return (/^a?i$/.test(letters) && next !== 'L') || (letters === 'e' && isAffix) ? 'ɪ' : undefined;
  }
  if (accent === 'us') return name === 'T' && /\d|R/.test(phones[at - 1] ?? '') && next.endsWith('0') ? 'ɾ' : undefined;
  if (name === 'R') return isVowel(next) ? undefined : '';
  const isShortBeforeR = next === 'R' && isVowel(phones[at + 2]) && (/rr/.test(word) || /^[eu]$/.test(letters));
  if (isShortBeforeR) return name === 'EH' && letters === 'a' ? 'a' : /^A[AO]$/.test(name) ? 'ɒ' : undefined;
  if (next === 'R') return BRITISH_BEFORE_R.get(name);
  return /^A[AO]$/.test(name) && (/^[^aeu]*o[^aeu]*$/.test(letters) || /(w|qu)a[^l]/.test(word)) ? 'ɒ' : undefined;
}

function soundOf(phones: readonly string[], at: number, word: string, accent: Accent): string {
  const [phone = '', next] = phones.slice(at);
  const name = phone.replace(/\d/, '');
  const spelled = bySpelling(phones, at, word, accent);
  if (spelled !== undefined) return spelled;
  const sound = ACCENTS[accent].get(phone) ?? SOUNDS.get(phone) ?? ACCENTS[accent].get(name) ?? SOUNDS.get(name);
  return (sound ?? name.toLowerCase()) + (name === 'ER' && isVowel(next) ? 'ɹ' : '');
}

function ipaOf(phones: readonly string[], word: string, accent: Accent, isStressed: boolean): string {
  const main = isStressed || !(UNSTRESSED.has(word) || LIGHT.has(word)) ? 'ˈ' : LIGHT.has(word) ? 'ˌ' : '';
  // "thirteen" has two main stresses in the dictionary.
  const mainAt = phones.findLastIndex((phone) => phone.endsWith('1'));
  const markOf = (phone: string, at: number): string =>
    at === mainAt ? main : /[12]$/.test(phone) && at < mainAt - 3 ? 'ˌ' : '';
  return phones.map((phone, at) => markOf(phone, at) + soundOf(phones, at, word, accent)).join('');
}

const WEAK_FORMS: Record<Accent, Map<string, string>> = {
  us: table('a=ɐ an=ɐn and=ænd to=tə of=ʌv was=wʌz her=hɜː were=wɜː'),
  gb: table('a=ɐ an=ɐn and=and to=tə of=ɒv was=wɒz from=fɹɒm her=hɜː were=wɜː what=wˈɒt'),
};

function spokenParts(text: string): string[] {
  if (/[\d%&]/.test(text)) {
    const [, century, year] = /^\W*(1[1-9])([1-9]\d)\W*$/.exec(text) ?? [];
    const terms = century && year ? [century, year] : termsOf([text]).map((term) => term.text);
    return terms.flatMap((term) => (isNumeral(term) ? englishReadingOf(term) : anyAscii(term)));
  }
  if (/^\W*(mrs?|dr)\W*$/i.test(text)) return termsOf([text]).map((term) => term.text);
  return anyAscii(text).match(/[a-z]+(?:'[a-z]+)*/gi) ?? [];
}

/** Each word's IPA. */
export function englishPhonemes(words: readonly SaidWord[], accent: Accent): string[] {
  const parts = words.flatMap(({ text, stress }, owner) => {
    const ends = /[,.;:!?—…]\W*$/.test(text);
    return spokenParts(text).map((written, at, all) => ({
      written,
      stress,
      owner,
      ends: ends && at === all.length - 1,
    }));
  });
  const spoken = parts.map(({ written, stress, owner, ends }, at) => {
    const previous = parts[at - 1];
    const before = previous && !previous.ends ? previous.written.toLowerCase() : '';
    const word = written.toLowerCase();
    return { word, owner, isLast: ends || at === parts.length - 1, ...readEnglish(written, before, stress) };
  });
  const ipa = words.map((): string[] => []);
  for (const [at, { word, owner, phones, isLast }] of spoken.entries()) {
    const linksOn = !isLast && isVowel(spoken[at + 1]?.phones[0]);
    const linked = linksOn && (word === 'the' ? 'ðɪ' : word === 'to' && 'tʊ');
    // At the end of a clause, "to" and "it" have nothing to lean on.
    const isStressed = isLast && word !== 'it' && !LIGHT.has(word);
    const own = linked || (!isLast && WEAK_FORMS[accent].get(word)) || ipaOf(phones, word, accent, isStressed);
    ipa[owner]?.push(linksOn && /^(R|ER)/.test(phones.at(-1) ?? '') && !own.endsWith('ɹ') ? `${own}ɹ` : own);
  }
  return ipa.map((each) => each.join(' '));
}

/** Whether the word's pronunciation had to be guessed. */
export const isGuessed = (text: string): boolean => spokenParts(text).some((part) => readEnglish(part, '').isGuess);
