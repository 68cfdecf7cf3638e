import { splitWords } from '../text/terms.ts';
import type { Word } from '../transcript.ts';
import type { Splice } from './words.ts';

const PARTS = /^(?<opening>[^\p{L}\p{N}]*)(?<core>.*?)(?<closing>[^\p{L}\p{N}\p{M}]*)$/su;

/** A word without the punctuation around it, which belongs to the sentence and not to the name. */
export function partsOf(text: string): { opening: string; core: string; closing: string } {
  const { opening = '', core = '', closing = '' } = PARTS.exec(text)?.groups ?? {};
  return { opening, core, closing };
}

const keyOf = (text: string): string => partsOf(text).core.normalize('NFKC').toLowerCase().replaceAll('’', "'");

/**
 * Where whole words read as `find`, in any letter case, also with a possessive ending.
 * Last first, so that the splices can be applied in turn.
 */
export function findReplacements(words: readonly Word[], find: string, replacement: string): Splice[] {
  const sought = splitWords(find).map(keyOf).filter(Boolean);
  const typed = splitWords(replacement);
  if (sought.length === 0 || typed.length === 0) return [];
  const keys = words.map((word) => keyOf(word.text));
  const splices: Splice[] = [];
  for (let firstWord = 0; firstWord + sought.length <= words.length; firstWord++) {
    const lastWord = firstWord + sought.length - 1;
    if (!sought.every((key, at) => keys[firstWord + at]?.startsWith(key))) continue;
    const ending = keys
      .slice(firstWord, lastWord + 1)
      .join(' ')
      .slice(sought.join(' ').length);
    const isWhole = sought.slice(0, -1).every((key, at) => keys[firstWord + at] === key);
    if (!isWhole || !(ending === '' || ending === "'s")) continue;

    const old = words.slice(firstWord, lastWord + 1).map((word) => word.text);
    const { opening } = partsOf(old[0] ?? '');
    const last = partsOf(old.at(-1) ?? '');
    const texts = typed.map((text, index) => {
      const own = partsOf(text);
      const isLast = index === typed.length - 1;
      const possessive = isLast && ending ? last.core.slice(-ending.length) : '';
      return `${(index === 0 && opening) || own.opening}${own.core}${possessive}${(isLast && last.closing) || own.closing}`;
    });
    if (texts.join(' ') !== old.join(' ')) splices.unshift({ firstWord, wordCount: sought.length, texts });
    firstWord = lastWord;
  }
  return splices;
}
