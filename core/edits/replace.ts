import { splitWords } from '../text/terms.ts';
import type { Word } from '../transcript.ts';
import type { Splice } from './words.ts';

/** Punctuation around a word, and a possessive ending, belong to the sentence and not to the name. */
const PARTS = /^(?<opening>[^\p{L}\p{N}]*)(?<core>.*?)(?<closing>(?:['’]s)?[^\p{L}\p{N}\p{M}]*)$/isu;

function partsOf(text: string): { opening: string; core: string; closing: string } {
  const { opening = '', core = '', closing = '' } = PARTS.exec(text)?.groups ?? {};
  return { opening, core, closing };
}

const keyOf = (text: string): string => partsOf(text).core.normalize('NFKC').toLowerCase();

/** Where whole words read as `find`, in any letter case. Last first, so the splices can be applied in turn. */
export function findReplacements(words: readonly Word[], find: string, replacement: string): Splice[] {
  const sought = splitWords(find).map(keyOf).filter(Boolean);
  const typed = splitWords(replacement);
  if (sought.length === 0 || typed.length === 0) return [];
  const splices: Splice[] = [];
  for (let firstWord = 0; firstWord + sought.length <= words.length; firstWord++) {
    if (!sought.every((key, offset) => keyOf(words[firstWord + offset]?.text ?? '') === key)) continue;
    const old = words.slice(firstWord, firstWord + sought.length).map((word) => word.text);
    const { opening } = partsOf(old[0] ?? '');
    const { closing } = partsOf(old.at(-1) ?? '');
    const texts = typed.map((text, index) => {
      const own = partsOf(text);
      const first = index === 0 ? opening || own.opening : own.opening;
      const last = index === typed.length - 1 && !own.closing.includes(closing) ? closing : '';
      return `${first}${own.core}${last.startsWith(own.closing) ? '' : own.closing}${last}`;
    });
    if (texts.join(' ') !== old.join(' ')) splices.unshift({ firstWord, wordCount: sought.length, texts });
    firstWord += sought.length - 1;
  }
  return splices;
}
