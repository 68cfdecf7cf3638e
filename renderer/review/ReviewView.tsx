import type { ReactNode } from 'react';
import './review.css';
import { selectedItem, useReview } from '../state/review.ts';
import { ItemList } from './ItemList.tsx';
import { MatchPanel } from './MatchPanel.tsx';
import { MissingLine } from './MissingLine.tsx';
import { NothingSelected } from './NothingSelected.tsx';
import { TakePanel } from './TakePanel.tsx';

export function ReviewView(): ReactNode {
  const item = useReview(selectedItem);
  const detail = useReview((state) => state.detail);
  return (
    <div className="review">
      <ItemList />
      {item?.take && detail ? (
        <>
          <TakePanel detail={detail} problem={item.take.problem} />
          <MatchPanel detail={detail} />
        </>
      ) : item?.take === null ? (
        <MissingLine line={item.line} state={item.state} />
      ) : (
        <NothingSelected />
      )}
    </div>
  );
}
