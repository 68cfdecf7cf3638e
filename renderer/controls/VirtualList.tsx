import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';

type Props<Row> = Omit<ComponentProps<'div'>, 'children'> & {
  rows: readonly Row[];
  rowHeightPx: number;
  /** Kept in view. */
  activeIndex?: number;
  children: (row: Row, index: number) => ReactNode;
};

/** Draws only the rows in view, so that ten thousand scroll like ten. */
export function VirtualList<Row>({ rows, rowHeightPx, activeIndex = -1, children, ...rest }: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeightPx,
    overscan: 4,
  });
  useEffect(() => {
    const topPx = activeIndex * rowHeightPx - (list.scrollOffset ?? 0);
    // Scrolling has the page laid out at once, even when nothing has to move.
    const isInView = topPx >= 0 && topPx + rowHeightPx <= (list.scrollRect?.height ?? 0);
    if (activeIndex >= 0 && !isInView) list.scrollToIndex(activeIndex);
  }, [list, activeIndex, rowHeightPx]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div ref={scroller} className="virtual-list" tabIndex={0} {...rest}>
      <div style={{ position: 'relative', height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return (
            <div key={index} style={{ position: 'absolute', insetInline: 0, top: start, height: rowHeightPx }}>
              {row !== undefined && children(row, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
