import { create } from 'zustand';
import type { Problem } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import { filterItems, type Item, type ListFilter } from '../../core/takes/queue.ts';
import { sightOf } from '../../core/takes/summary.ts';
import type { WordRange } from '../../core/takes/word-range.ts';
import type { OutputOf } from '../client.ts';
import { useProjectStore } from './project.ts';

export type TakeDetail = OutputOf<'take'>;

/** What is being typed over, and the text to start from. */
export type Typing = WordRange & { text: string; caret?: number };

type ReviewState = {
  filter: ListFilter;
  /** With its rank at the time, which it keeps while it is worked on. */
  selected: Pick<Item, 'key' | 'severity'> | null;
  /** What the list shows. */
  items: Item[];
  /** The take on screen. It trails `selected` while that loads. */
  detail: TakeDetail | null;
  audioProblem: Problem | null;
  selection: WordRange;
  /** Which of the take's flags F8 is at. */
  flagIndex: number;
  typing: Typing | null;
  inRow: boolean;
};

export const BLANK_REVIEW: ReviewState = {
  filter: { list: 'queue', reason: null, search: '' },
  selected: null,
  items: [],
  detail: null,
  audioProblem: null,
  selection: { firstWord: 0, wordCount: 0 },
  flagIndex: 0,
  typing: null,
  inRow: false,
};

export const useReview = create<ReviewState>(() => BLANK_REVIEW);

/** Sets state that the list depends on, and the list with it. */
export function updateList(change: Partial<ReviewState> = {}): void {
  const { filter, selected } = { ...useReview.getState(), ...change };
  const items = filterItems(useProjectStore.getState().project?.items ?? [], filter, selected);
  useReview.setState({ ...change, items });
}

export function selectedItem({ items, selected }: ReviewState = useReview.getState()): Item | undefined {
  return selected ? items.find((item) => item.key === selected.key) : undefined;
}

/** The take on screen, once it has words to work on. */
export function shownTake(): Take | null {
  const take = useReview.getState().detail?.take;
  return take && take.review !== 'untranscribed' ? take : null;
}

/** What every edit sends, so that it lands only on what was on screen. */
export const seen = (take: Take): { takeId: number; sight: string } => ({ takeId: take.id, sight: sightOf(take) });
