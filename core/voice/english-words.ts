/** Finds an English word's phones, in the ARPAbet of the CMU Pronouncing Dictionary. */
import { dictionary } from 'cmu-pronouncing-dictionary';
import { soundOut } from './english-rules.ts';

/** `isGuess` when the dictionary has neither the word nor its stem. */
export type Reading = { phones: string[]; isGuess: boolean };

/** Sounds of a script that the dictionary spells out, or lacks. */
const NOISES: Record<string, string> = { hm: 'HH AH1 M', m: 'AH1 M', sh: 'SH', pst: 'P S T', argh: 'AA1 R G' };

/** The noun or adjective, then the verb, where they differ in more than stress. */
const HOMOGRAPHS: Record<string, [string, string]> = {
  close: ['K L OW1 S', 'K L OW1 Z'],
  dove: ['D AH1 V', 'D OW1 V'],
  excuse: ['IH0 K S K Y UW1 S', 'IH0 K S K Y UW1 Z'],
  lead: ['L EH1 D', 'L IY1 D'],
  live: ['L AY1 V', 'L IH1 V'],
  lives: ['L AY1 V Z', 'L IH1 V Z'],
  minute: ['M IH1 N AH0 T', 'M IH1 N AH0 T'],
  read: ['R EH1 D', 'R IY1 D'],
  tear: ['T IH1 R', 'T EH1 R'],
  tears: ['T IH1 R Z', 'T EH1 R Z'],
  use: ['Y UW1 S', 'Y UW1 Z'],
  wind: ['W IH1 N D', 'W AY1 N D'],
  winds: ['W IH1 N D Z', 'W AY1 N D Z'],
  wound: ['W UW1 N D', 'W AW1 N D'],
};
const BEFORE_VERB =
  /^(to|i|you|we|they|he|she|who|will|would|can|could|shall|should|must|may|might|not|never|please|.+'(t|ll|d))$/;
const BEFORE_NOUN =
  /^(an?|the|my|your|his|her|its|our|their|this|that|no|of|in|too|so|very|stay|is|was|has|have|had|.+'s)$/;
/** Far more often verbs than not, so they are read as verbs unless the word before says otherwise. */
const MOSTLY_VERBS = new Set(['close', 'excuse', 'lead', 'live', 'lives', 'read', 'tear', 'use']);
/** Nouns stressed on the first syllable whose verbs are stressed on the second. */
const SHIFTS =
  /^(record|present|object|subject|desert|conduct|permit|produce|project|rebel|suspect|contract|escort|insult|progress|convict)s?$/;

/** Shorter parts are mostly chance: any name can be cut into three-letter words. */
const SHORTEST_PART = 4;

function entriesOf(word: string): string[][] {
  return [word, `${word}(1)`, `${word}(2)`]
    .flatMap((key) => (Object.hasOwn(dictionary, key) ? (dictionary[key] ?? []) : []))
    .map((entry) => entry.replace(/ #.*/, '').split(' '));
}

const stressOf = (phones: readonly string[]): number =>
  phones.filter((phone) => /\d/.test(phone)).findIndex((phone) => phone.endsWith('1')) + 1;

const VOICELESS = /^(P|T|K|F|TH|S|SH|CH)$/;
const plural = (last: string): string =>
  /^(S|Z|SH|ZH|CH|JH)$/.test(last) ? 'IH0 Z' : VOICELESS.test(last) ? 'S' : 'Z';
const past = (last: string): string => (/^[TD]$/.test(last) ? 'IH0 D' : VOICELESS.test(last) ? 'T' : 'D');
const ENDINGS: [RegExp, (last: string) => string][] = [
  [/'s$|s$/, plural],
  [/es$/, plural],
  [/ed$/, past],
  [/ing$/, () => 'IH0 NG'],
  [/in$/, () => 'IH0 N'],
  [/ly$/, () => 'L IY0'],
  [/er$/, () => 'ER0'],
  [/'ll$/, () => 'AH0 L'],
];

function inflected(word: string): string[] | undefined {
  const [undone] = word.startsWith('un') ? entriesOf(word.slice(2)) : [];
  if (undone) return ['AH0', 'N', ...undone];
  for (const [ending, sound] of ENDINGS) {
    const stem = word.replace(ending, '');
    if (stem === word || stem.length < 3) continue;
    const [phones] = [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')].flatMap(entriesOf);
    if (phones) return [...phones, ...sound(phones.at(-1) ?? '').split(' ')];
  }
}

/** As "brindle" and "wick". Many invented names are made so. */
function compound(word: string): string[] | undefined {
  const cuts = Array.from({ length: Math.max(0, word.length - 2 * SHORTEST_PART + 1) }, (_, at) => at + SHORTEST_PART);
  for (const cut of cuts.sort((a, b) => Math.abs(2 * a - word.length) - Math.abs(2 * b - word.length))) {
    const [head] = entriesOf(word.slice(0, cut));
    const tail = entriesOf(word.slice(cut))[0] ?? inflected(word.slice(cut));
    // An entry with more sounds than letters is an initialism.
    if (head && tail && head.length <= cut && tail.length <= word.length - cut)
      return [...head, ...tail.map((phone) => phone.replace('1', '2'))];
  }
}

const spelledOut = (word: string): string[] => [...word].flatMap((letter) => entriesOf(`${letter}.`)[0] ?? []);

function known(word: string, before: string, stress: number | undefined): string[] | undefined {
  const isVerb = BEFORE_VERB.test(before) || (MOSTLY_VERBS.has(word) && !BEFORE_NOUN.test(before));
  if (Object.hasOwn(HOMOGRAPHS, word) && !stress) return HOMOGRAPHS[word]?.[Number(isVerb)]?.split(' ');
  const entries = entriesOf(word);
  const wanted = stress ?? (SHIFTS.test(word) ? 1 + Number(isVerb) : undefined);
  return entries.find((phones) => stressOf(phones) === wanted) ?? entries[0];
}

/** `written` is letters and apostrophes. `before` is the word before it, in lower case. */
export function readEnglish(written: string, before: string, stress?: number): Reading {
  const word = written.toLowerCase();
  const calm = word.replace(/(.)\1+/g, '$1');
  const unstretched = [word.replace(/(.)\1{2,}/g, '$1$1'), word.replace(/(.)\1{2,}/g, '$1')];
  const phones =
    (word.length > 1 && Object.hasOwn(NOISES, calm) ? NOISES[calm]?.split(' ') : undefined) ??
    known(word, before, stress) ??
    unstretched.toReversed().flatMap(entriesOf)[0] ??
    (/^[A-Z]{2,4}$/.test(written) ? spelledOut(word) : inflected(word));
  return phones ? { phones, isGuess: false } : { phones: compound(word) ?? soundOut(word), isGuess: true };
}
