import { sum } from '../hearing/linear.ts';
import { endsClause, endsSentence } from '../text/punctuation.ts';
import { joinWords } from '../text/terms.ts';
import type { Passage, SaidWord } from './lexicon.ts';

export type PauseKind = 'clause' | 'sentence' | 'paragraph';

/** What is rendered, checked and picked as one. */
export type Piece = { passages: Passage[]; words: SaidWord[]; text: string; pause: PauseKind };

export const isSpoken = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const lastWordOf = (passage: Passage | undefined): string => passage?.said.at(-1)?.text ?? '';
const lengthOf = (passages: readonly Passage[]): number =>
  sum(passages.flatMap(({ said }) => said.map(({ text }) => text.length + 1))) - 1;

/** Cuts at the best kind of boundary that there is, nearest the middle, so that no piece is left a few words long. */
function halve(passages: Passage[], maxCharacters: number): Passage[][] {
  const total = lengthOf(passages);
  if (total <= maxCharacters || passages.length === 1) return [passages];
  let passed = 0;
  const cuts = passages.slice(0, -1).map((passage, index) => {
    passed += lengthOf([passage]) + 1;
    const word = lastWordOf(passage);
    const rank = endsSentence(word) ? 0 : endsClause(word) ? 1 : 2;
    return { at: index + 1, cost: rank * total + Math.abs(passed - total / 2) };
  });
  const { at } = cuts.reduce((best, cut) => (cut.cost < best.cost ? cut : best));
  return [passages.slice(0, at), passages.slice(at)].flatMap((half) => halve(half, maxCharacters));
}

/** A line's paragraphs, each cut to at most `maxCharacters`. A paragraph with nothing to say, such as `***`, is left out. */
export function piecesOf(passages: readonly Passage[], maxCharacters: number): Piece[] {
  const paragraphs: Passage[][] = [[]];
  for (const passage of passages) {
    paragraphs.at(-1)?.push(passage);
    if (passage.endsParagraph) paragraphs.push([]);
  }
  return paragraphs
    .flatMap((paragraph) => halve(paragraph, maxCharacters))
    .map((part): Piece => {
      const words = part.flatMap(({ said }) => said);
      const last = part.at(-1);
      const pause = last?.endsParagraph ? 'paragraph' : endsSentence(lastWordOf(last)) ? 'sentence' : 'clause';
      return { passages: part, words, text: joinWords(words.map(({ text }) => text)), pause };
    })
    .filter(({ text }) => isSpoken(text));
}
