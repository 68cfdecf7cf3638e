import { scriptWording } from '../../core/edits/words.ts';
import type { Take } from '../../core/take.ts';
import { clampRange, spanOfRange, touches, type WordRange } from '../../core/takes/word-range.ts';
import { type Span, textOf, type Word } from '../../core/transcript.ts';
import { heardMs, play } from '../audio/player.ts';
import { call } from '../client.ts';
import { upToDate } from '../state/navigation.ts';
import { seen, shownTake, type TakeDetail, useReview } from '../state/review.ts';

/** The step and the window of the subtitle editors whose keys these are. */
const NUDGE_MS = 10;
const GLIMPSE_MS = 500;

/** Makes an action of work on the selected words. It does nothing while no take is on screen. */
export function onSelection(work: (take: Take, selection: WordRange) => unknown): () => Promise<void> {
  return async () => {
    const take = shownTake();
    if (take) await work(take, useReview.getState().selection);
  };
}

export const wordsIn = (take: Take, { firstWord, wordCount }: WordRange): Word[] =>
  take.words.slice(firstWord, firstWord + wordCount);

export const selectWords = (selection: WordRange): void => useReview.setState({ selection });

export async function typeWords(take: Take, range: WordRange, text: string): Promise<void> {
  await call('typeWords', { ...seen(take), firstWord: range.firstWord, wordCount: range.wordCount, text });
  await upToDate();
  const edited = shownTake();
  if (edited?.id !== take.id) return;
  const wordCount = Math.max(1, range.wordCount + edited.words.length - take.words.length);
  selectWords(clampRange(edited, { firstWord: range.firstWord, wordCount }));
}

function differenceAt(selection: WordRange): TakeDetail['differences'][number] | undefined {
  const differences = useReview.getState().detail?.differences ?? [];
  return differences.find((difference) => difference.kind !== 'same' && touches(difference, selection));
}

/** Also a stretch that is said alike but written otherwise: "50" for "fifty", or without its capital. */
export function otherwiseWritten(take: Take, selection: WordRange): TakeDetail['differences'][number] | undefined {
  const differences = useReview.getState().detail?.differences ?? [];
  const isOtherwise = (part: (typeof differences)[number]): boolean =>
    scriptWording(take, part) !== textOf(wordsIn(take, part));
  return differenceAt(selection) ?? differences.find((part) => touches(part, selection) && isOtherwise(part));
}

/** Stops at the gap of a script word that was not heard, too, or the keyboard could not reach it. */
const stepWord = (step: 1 | -1): (() => Promise<void>) =>
  onSelection((take, { firstWord, wordCount }) => {
    const gap = { firstWord: step === 1 ? firstWord + wordCount : firstWord, wordCount: 0 };
    if (wordCount > 0 && differenceAt(gap)) return selectWords(gap);
    selectWords(clampRange(take, { firstWord: step === 1 ? gap.firstWord : firstWord - 1, wordCount: 1 }));
  });

const growSelection = (step: 1 | -1): (() => Promise<void>) =>
  onSelection((take, { firstWord, wordCount }) =>
    selectWords(clampRange(take, { firstWord, wordCount: Math.max(1, wordCount + step) })),
  );

const startTyping = (range: WordRange, text: string, caret?: number): void =>
  useReview.setState({ typing: { ...range, text, caret } });

const moveEdge = (edge: keyof Span, to: (nowMs: number) => number): (() => Promise<void>) =>
  onSelection(async (take, selection) => {
    if (selection.wordCount === 0) return;
    const word = selection.firstWord + (edge === 'endMs' ? selection.wordCount - 1 : 0);
    await call('moveEdges', { ...seen(take), word, [edge]: Math.round(to(spanOfRange(take, selection)[edge])) });
  });

const playAround = (part: (span: Span) => Span): (() => Promise<void>) =>
  onSelection((take, selection) => void play(part(spanOfRange(take, selection))));

export const wordActions = {
  previousWord: stepWord(-1),
  nextWord: stepWord(1),
  selectLess: growSelection(-1),
  selectMore: growSelection(1),
  keepHeard: onSelection((take, selection) => {
    const { firstWord, wordCount } = differenceAt(selection) ?? selection;
    return call('keepHeard', { ...seen(take), firstWord, wordCount });
  }),
  useScript: onSelection((take, selection) => {
    const difference = otherwiseWritten(take, selection);
    return difference && typeWords(take, difference, scriptWording(take, difference));
  }),
  type: onSelection((take, selection) => startTyping(selection, textOf(wordsIn(take, selection)))),
  insertAfter: onSelection((_take, { firstWord, wordCount }) =>
    startTyping({ firstWord: firstWord + wordCount, wordCount: 0 }, ''),
  ),
  insertBefore: onSelection((_take, { firstWord }) => startTyping({ firstWord, wordCount: 0 }, '')),
  deleteWords: onSelection((take, selection) => selection.wordCount > 0 && typeWords(take, selection, '')),
  /** Only a person knows where the word divides, so this puts the caret in its middle for them to type the space. */
  splitWord: onSelection((take, { firstWord }) => {
    const text = take.words[firstWord]?.text;
    if (text) startTyping({ firstWord, wordCount: 1 }, text, Math.floor(text.length / 2));
  }),
  mergeWords: onSelection((take, { firstWord, wordCount }) => {
    const range = clampRange(take, { firstWord, wordCount: Math.max(2, wordCount) });
    const [first, ...rest] = wordsIn(take, range).map((word) => word.text);
    return rest.length > 0 && typeWords(take, range, first + rest.join('').toLowerCase());
  }),
  setStart: moveEdge('startMs', heardMs),
  setEnd: moveEdge('endMs', heardMs),
  startEarlier: moveEdge('startMs', (nowMs) => nowMs - NUDGE_MS),
  startLater: moveEdge('startMs', (nowMs) => nowMs + NUDGE_MS),
  endEarlier: moveEdge('endMs', (nowMs) => nowMs - NUDGE_MS),
  endLater: moveEdge('endMs', (nowMs) => nowMs + NUDGE_MS),
  wordless: onSelection((take) => call('markWordless', seen(take))),

  playSelection: playAround((span) => span),
  playBefore: playAround(({ startMs }) => ({ startMs: startMs - GLIMPSE_MS, endMs: startMs })),
  playAfter: playAround(({ endMs }) => ({ startMs: endMs, endMs: endMs + GLIMPSE_MS })),
  playHead: playAround(({ startMs, endMs }) => ({ startMs, endMs: Math.min(endMs, startMs + GLIMPSE_MS) })),
  playTail: playAround(({ startMs, endMs }) => ({ startMs: Math.max(startMs, endMs - GLIMPSE_MS), endMs })),
};
