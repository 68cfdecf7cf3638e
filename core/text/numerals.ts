import { toCardinal as czech } from 'n2words/cs-CZ';
import { toCardinal as german } from 'n2words/de-DE';
import { toCardinal as british } from 'n2words/en-GB';
import { toCardinal as american, toOrdinal } from 'n2words/en-US';
import { toCardinal as spanish } from 'n2words/es-ES';
import { toCardinal as french } from 'n2words/fr-FR';
import { toCardinal as indonesian } from 'n2words/id-ID';
import { toCardinal as italian } from 'n2words/it-IT';
import { toCardinal as japanese } from 'n2words/ja-JP';
import { toCardinal as korean } from 'n2words/ko-KR';
import { toCardinal as dutch } from 'n2words/nl-NL';
import { toCardinal as polish } from 'n2words/pl-PL';
import { toCardinal as portuguese } from 'n2words/pt-PT';
import { toCardinal as russian } from 'n2words/ru-RU';
import { toCardinal as turkish } from 'n2words/tr-TR';
import { toCardinal as chinese } from 'n2words/zh-Hans-CN';
import { splitWords, termsOf } from './terms.ts';

const OTHER_LANGUAGES: ((value: number) => string)[] = [
  czech,
  german,
  spanish,
  french,
  indonesian,
  italian,
  japanese,
  korean,
  dutch,
  polish,
  portuguese,
  russian,
  turkish,
  (value) => chinese(value, { formal: false }),
];

/** Longer runs of digits are codes, which are read digit by digit. */
const MOST_DIGITS = 12;

export function isNumeral(term: string): boolean {
  const first = term.charCodeAt(0);
  return first >= 0x30 && first <= 0x39;
}

const termTexts = (text: string): string[] => termsOf(splitWords(text)).map((term) => term.text);
const digitByDigit = (digits: string): string => Array.from(digits, (digit) => american(Number(digit))).join(' ');

function inEnglish(numeral: string): string {
  const value = Number.parseInt(numeral, 10);
  if (numeral.length > MOST_DIGITS) return digitByDigit(numeral.replace(/\D/g, ''));
  return /\D/.test(numeral) && value > 0 ? toOrdinal(value) : american(value);
}

function everyReading(numeral: string): string[] {
  if (numeral.length > MOST_DIGITS || /\D/.test(numeral)) return [inEnglish(numeral)];
  const value = Number(numeral);
  const english = [american(value), british(value), digitByDigit(numeral)];
  if (value > 100 && value < 10_000) {
    // Years, times and room numbers: "nineteen oh five", "fifteen hundred".
    const rest = value % 100;
    const tail = rest === 0 ? 'hundred' : `${rest < 10 ? 'zero ' : ''}${american(rest)}`;
    english.push(`${american(Math.floor(value / 100))} ${tail}`);
  }
  const casual = english.map((reading) => reading.replace(/^one (?=hundred|\w+and|\w+illion)/, 'a '));
  const withOh = english.map((reading) => reading.replaceAll('zero', 'oh'));
  return [...english, ...casual, ...withOh, ...OTHER_LANGUAGES.map((spell) => spell(value))];
}

/** As for the words in terms.ts, the cap only keeps memory flat. */
const REMEMBERED_NUMERALS = 20_000;
const remembered = new Map<string, string[][]>();

/** The ways to say a numeral, each as terms, longest first. A take's language is not needed: the other text picks. */
export function readingsOf(numeral: string): string[][] {
  let readings = remembered.get(numeral);
  if (!readings) {
    if (remembered.size >= REMEMBERED_NUMERALS) remembered.clear();
    readings = [...new Set(everyReading(numeral))].map(termTexts).sort((a, b) => b.length - a.length);
    remembered.set(numeral, readings);
  }
  return readings;
}

export const englishReadingOf = (numeral: string): string[] => termTexts(inEnglish(numeral));

const NUMBER_WORDS = new Set(
  [...Array(20).keys(), 20, 30, 40, 50, 60, 70, 80, 90, 100, 1e3, 1e6, 1e9].flatMap((value) =>
    termTexts(american(value)),
  ),
);

/** A numeral, or an English number word. */
export const isNumber = (term: string): boolean => isNumeral(term) || NUMBER_WORDS.has(term);
