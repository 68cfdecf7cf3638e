/// <reference path="./difflib.d.ts" />
import difflib from '@ewoudenberg/difflib';
import { spellAlike } from '../text/respell.ts';
import { splitWords, type Term, termsOf } from '../text/terms.ts';
import type { Word } from '../transcript.ts';

export type Difference = {
  /** `added` words were heard but are not in the script; `omitted` ones are only in the script. */
  kind: 'same' | 'changed' | 'added' | 'omitted';
  /** For `omitted`, where the words would go. */
  firstWord: number;
  wordCount: number;
  /** As written, with punctuation. */
  scriptWords: string[];
};

/** An alignment of terms in steps: one step for each pair of equal terms, and one for each stretch between. */
type Step = { heardEnd: number; scriptEnd: number; isSame: boolean };

/** Five minutes of speech against as much script. Alignment is cubic at worst, so longer texts differ as a whole. */
const MOST_TERM_PAIRS = 1_000_000;

function align(heard: readonly Term[], script: readonly Term[]): Step[] {
  const steps: Step[] = [];
  // The library keeps terms as keys of a plain object, where "constructor" would find something.
  const keysOf = (terms: readonly Term[]): string[] => terms.map((term) => ` ${term.text}`);
  const isEqual = heard.length === script.length && heard.every((term, index) => term.text === script[index]?.text);
  if (!isEqual && heard.length * script.length > MOST_TERM_PAIRS) {
    return [{ heardEnd: heard.length, scriptEnd: script.length, isSame: false }];
  }
  const opcodes = isEqual
    ? [['equal', 0, heard.length, 0, script.length] as const]
    : new difflib.SequenceMatcher(null, keysOf(heard), keysOf(script), false).getOpcodes();
  for (const [tag, heardFrom, heardEnd, scriptFrom, scriptEnd] of opcodes) {
    if (tag !== 'equal') steps.push({ heardEnd, scriptEnd, isSame: false });
    else {
      for (let count = 1; count <= heardEnd - heardFrom; count++) {
        steps.push({ heardEnd: heardFrom + count, scriptEnd: scriptFrom + count, isSame: true });
      }
    }
  }
  return steps;
}

/** How many written words the first `end` terms make, or null in the middle of one. A lone dash joins the word before. */
function wordsBefore(terms: readonly Term[], end: number, wordCount: number): number | null {
  const next = terms[end];
  if (next === undefined) return wordCount;
  if (end === 0) return 0;
  return next.word === terms[end - 1]?.word ? null : next.word;
}

/** The heard words beside the line's, covering both in order. What is said alike is the same, however it is spelled. */
export function diffWords(words: readonly Word[], lineText: string): Difference[] {
  const scriptWords = splitWords(lineText);
  const [heard, script] = spellAlike(termsOf(words.map((word) => word.text)), termsOf(scriptWords));
  const differences: Difference[] = [];
  let heardAt = 0;
  let scriptAt = 0;
  let isSame = true;
  const close = (heardEnd: number, scriptEnd: number): void => {
    let last = differences.at(-1);
    if (last === undefined || (last.kind === 'same') !== isSame) {
      last = { kind: 'same', firstWord: heardAt, wordCount: 0, scriptWords: [] };
      differences.push(last);
    }
    last.wordCount += heardEnd - heardAt;
    last.scriptWords.push(...scriptWords.slice(scriptAt, scriptEnd));
    if (!isSame) last.kind = last.wordCount === 0 ? 'omitted' : last.scriptWords.length === 0 ? 'added' : 'changed';
    heardAt = heardEnd;
    scriptAt = scriptEnd;
    isSame = true;
  };
  for (const step of align(heard, script)) {
    isSame &&= step.isSame;
    // "can" equals the first term of "can't", but a difference holds whole words of both texts.
    const heardEnd = wordsBefore(heard, step.heardEnd, words.length);
    const scriptEnd = wordsBefore(script, step.scriptEnd, scriptWords.length);
    if (heardEnd !== null && scriptEnd !== null) close(heardEnd, scriptEnd);
  }
  if (heardAt < words.length || scriptAt < scriptWords.length) close(words.length, scriptWords.length);
  return differences;
}
