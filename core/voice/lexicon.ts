import { splitWords } from '../text/terms.ts';
import { languageCode } from '../transcript.ts';
import type { LexiconEntry } from './settings.ts';

/** A word as the voice is to say it. */
export type SaidWord = {
  /** With its punctuation. */
  text: string;
  phonemes?: string;
  stress?: number;
};

/** Written words and what is said for them. Marks travel with their word: by offset, a replacement would move them. */
export type Passage = { written: string[]; said: SaidWord[]; endsParagraph: boolean };

const EDGES = /^([^\p{L}\p{N}$€£]*)(.*?)([^\p{L}\p{N}\p{M}%]*)$/su;
const STRESS_MARK = '\u0301';

export function peel(word: string): { before: string; bare: string; after: string } {
  const [, before = '', bare = '', after = ''] = EDGES.exec(word) ?? [];
  return { before, bare, after };
}

const folded = (word: string): string =>
  peel(word).bare.normalize('NFC').replaceAll(STRESS_MARK, '').replaceAll('’', "'").toLowerCase();

/** An acute that composes with no letter is a stress mark, as in "за́мок". One that does is spelling, as in "café". */
function readMark(word: string): SaidWord {
  const composed = word.normalize('NFC');
  const before = composed.slice(0, Math.max(0, composed.indexOf(STRESS_MARK)));
  const stress = before.match(/[аеёиоуыэюяіїє]/giu)?.length;
  return stress ? { text: composed.replaceAll(STRESS_MARK, ''), stress } : { text: composed };
}

type Rule = { entry: LexiconEntry; words: string[] };
type Found = { entry: LexiconEntry; length: number; ending: string };

/** Gives the function that reads a text through the entries for one language. */
export function lexiconFor(entries: readonly LexiconEntry[], language: string): (text: string) => Passage[] {
  const rules = entries
    .filter((entry) => languageCode(entry.language ?? language) === language)
    .map((entry): Rule => ({ entry, words: splitWords(entry.word).map(folded) }))
    .sort((a, b) => b.words.join(' ').length - a.words.join(' ').length);
  const isStem = ({ entry, words }: Rule): boolean => entry.word.endsWith('*') && words.length === 1;
  const stems = rules.filter(isStem);
  const wholes = Map.groupBy(
    rules.filter((rule) => !isStem(rule)),
    ({ words }) => words[0],
  );

  function find(words: readonly string[], at: number): Found | null {
    const word = words[at] ?? '';
    const whole = wholes.get(word)?.find((rule) => rule.words.every((part, index) => part === words[at + index]));
    if (whole) return { entry: whole.entry, length: whole.words.length, ending: '' };
    const owner = word.endsWith("'s") && wholes.get(word.slice(0, -2))?.find((rule) => rule.words.length === 1);
    if (owner) return { entry: owner.entry, length: 1, ending: "'s" };
    const stem = stems.find((rule) => word.startsWith(rule.words[0] ?? ''));
    return stem ? { entry: stem.entry, length: 1, ending: word.slice(stem.words[0]?.length) } : null;
  }

  return (text) =>
    text.split(/[\r\n]+/).flatMap((paragraph) => {
      const words = splitWords(paragraph);
      const plain = words.map(folded);
      const passages: Passage[] = [];
      for (let at = 0; at < words.length; ) {
        const found = find(plain, at);
        const written = words.slice(at, at + (found?.length ?? 1));
        at += written.length;
        const endsParagraph = at === words.length;
        passages.push({ written, said: found ? sayAs(written, found) : written.map(readMark), endsParagraph });
      }
      return passages;
    });
}

function sayAs(written: readonly string[], { entry, ending }: Found): SaidWord[] {
  const { before } = peel(written[0] ?? '');
  const { after } = peel(written.at(-1) ?? '');
  // The full stop of "Capt." is part of what was replaced, and ends no sentence.
  const tail = entry.word.endsWith('.') ? after.replace(/^\./, '') : after;
  const text = entry.say ? `${before}${entry.say}${ending}${tail}` : written.join(' ');
  if (entry.phonemes) return [{ text, phonemes: entry.phonemes + (ending && 'z'), stress: entry.stress }];
  return splitWords(text).map((word, index) => ({
    ...readMark(word),
    ...(index === 0 && entry.stress ? { stress: entry.stress } : {}),
  }));
}
