/** Finds the differences from the script that change what a line tells the player. */
import { isNumber } from '../text/numerals.ts';
import { endsSentence } from '../text/punctuation.ts';
import { termsOf } from '../text/terms.ts';

/** A difference's written words on one side, and the word before them. */
export type Passage = { words: readonly string[]; before: string | undefined };

/** As terms, so without accents. Words that mean something else in English, such as "non" and "pas", still count. */
const NEGATIONS = new Set(
  `not no never none nothing nobody nowhere neither nor without aint nope
   nicht nie niemals kein keine keinen keiner nichts nein niet nooit geen niets nee
   ne pas jamais rien non nunca nada nadie nao mai niente не нет ни никогда ничего 不 没 沒 안 못`.split(/\s+/),
);
const JAPANESE_NEGATION = /ない|ません|なかっ/g;

/** More words than this are a new thought, whose "not" or "two" does not alter the line's. */
const MOST_WORDS_OF_A_SLIP = 3;

const termTexts = (passage: Passage): string[] => termsOf(passage.words).map((term) => term.text);

function negationsIn(passage: Passage): number {
  const japanese = passage.words.join('').match(JAPANESE_NEGATION)?.length ?? 0;
  return japanese + termTexts(passage).filter((term) => NEGATIONS.has(term)).length;
}

function holdsName({ words, before }: Passage): boolean {
  return words.some((word, index) => {
    const previous = index === 0 ? before : words[index - 1];
    return /^\p{Lu}\p{Ll}/u.test(word) && previous !== undefined && !endsSentence(previous) && !previous.endsWith(':');
  });
}

/** `hasCapitalNouns` is for German, where a capital does not mark a name. */
export function changeOfMeaning(
  heard: Passage,
  script: Passage,
  hasCapitalNouns: boolean,
): 'changed-negation' | 'changed-number' | 'changed-name' | null {
  const isSlip = heard.words.length <= MOST_WORDS_OF_A_SLIP;
  const lostNegations = negationsIn(script) - negationsIn(heard);
  if (lostNegations > 0 || (lostNegations < 0 && isSlip)) return 'changed-negation';

  const heardNumber = termTexts(heard).filter(isNumber).join(' ');
  const scriptNumber = termTexts(script).filter(isNumber).join(' ');
  // Alone, "one" is more often a pronoun: "a big one".
  const isPronoun = heardNumber + scriptNumber === 'one';
  if (heardNumber !== scriptNumber && !isPronoun && (scriptNumber !== '' || isSlip)) return 'changed-number';

  if (hasCapitalNouns) return null;
  return holdsName(script) || (isSlip && script.words.length > 0 && holdsName(heard)) ? 'changed-name' : null;
}
