import { ListVideo } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo } from 'react';
import { type Item, LISTS, type ListName, listOf, type Reason, reasonsOf } from '../../core/takes/queue.ts';
import { takeName } from '../../core/takes/summary.ts';
import { StarMark } from '../booth/StarMark.tsx';
import { ActionButton } from '../controls/ActionButton.tsx';
import { lineText } from '../controls/line-text.ts';
import { REASON_LABELS, StateBadge } from '../controls/StateBadge.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { inTurn } from '../state/messages.ts';
import { select, setFilter } from '../state/navigation.ts';
import { useProject } from '../state/project.ts';
import { useReview } from '../state/review.ts';

const LIST_LABELS: Record<ListName, [short: string, full: string]> = {
  queue: ['Queue', 'What needs hearing, worst first'],
  auto: ['Auto', 'Accepted automatically'],
  heard: ['Heard', 'Heard by a person'],
  pickup: ['Pickups', 'To be recorded'],
  all: ['All', 'Every take'],
};

function tally(items: Item[]): { counts: Record<ListName, number>; reasons: Reason[] } {
  const counts = { queue: 0, auto: 0, heard: 0, pickup: 0, all: items.length };
  const reasons = new Set<Reason>();
  for (const item of items) {
    const list = listOf(item);
    if (list) counts[list]++;
    for (const reason of reasonsOf(item)) reasons.add(reason);
  }
  return { counts, reasons: [...reasons].sort() };
}

/** Hands the keys back to the take. */
function leaveField(event: KeyboardEvent<HTMLElement>): void {
  if (!['Enter', 'Escape', 'ArrowDown'].includes(event.key)) return;
  event.preventDefault();
  event.currentTarget.blur();
}

export function ItemList(): ReactNode {
  const everyItem = useProject((project) => project.items);
  const { counts, reasons } = useMemo(() => tally(everyItem), [everyItem]);
  const items = useReview((state) => state.items);
  const filter = useReview((state) => state.filter);
  const inRow = useReview((state) => state.inRow);
  const selectedKey = useReview((state) => state.selected?.key);
  const settled = counts.auto + counts.heard + counts.pickup;
  return (
    <section className="item-list" aria-label="Takes">
      <div className="lists">
        {LISTS.map((list) => (
          <button
            key={list}
            type="button"
            className="quiet"
            title={LIST_LABELS[list][1]}
            aria-pressed={filter.list === list}
            onClick={() => inTurn(() => setFilter({ list, reason: null }))}
          >
            <strong>{counts[list].toLocaleString('en')}</strong> {LIST_LABELS[list][0]}
          </button>
        ))}
      </div>
      <div className="row filters">
        <input
          id="list-search"
          type="search"
          className="grow"
          placeholder="Search"
          aria-label="Search the list"
          value={filter.search}
          onChange={({ target }) => void setFilter({ search: target.value })}
          onKeyDown={leaveField}
        />
        <select
          aria-label="Reason"
          value={filter.reason ?? ''}
          onChange={({ target }) =>
            void setFilter({ reason: reasons.find((reason) => reason === target.value) ?? null })
          }
        >
          <option value="">Any reason</option>
          {[...new Set([...reasons, ...(filter.reason ? [filter.reason] : [])])].map((reason) => (
            <option key={reason} value={reason}>
              {REASON_LABELS[reason]}
            </option>
          ))}
        </select>
      </div>
      <VirtualList
        role={items.length > 0 ? 'listbox' : 'group'}
        aria-label={LIST_LABELS[filter.list][1]}
        aria-activedescendant={selectedKey}
        rows={items}
        rowHeightPx={48}
        activeIndex={items.findIndex((item) => item.key === selectedKey)}
      >
        {(item, index) => (
          <ItemRow item={item} selected={item.key === selectedKey} place={index + 1} count={items.length} />
        )}
      </VirtualList>
      <div className="row left">
        <span role="status">{counts.queue.toLocaleString('en')} left</span>
        <progress className="grow" aria-label="Settled" value={settled} max={settled + counts.queue || 1} />
        <ActionButton action="playInRow" icon={ListVideo} className="quiet" aria-pressed={inRow}>
          Play in a row
        </ActionButton>
      </div>
    </section>
  );
}

function ItemRow({
  item,
  selected,
  place,
  count,
}: {
  item: Item;
  selected: boolean;
  place: number;
  count: number;
}): ReactNode {
  const { take } = item;
  const [reason] = reasonsOf(item);
  const state = take ? take.review : item.state;
  const isOldVersion = take?.role === 'superseded' && state !== 'doubtful';
  const short = { auto: 'Auto', heard: 'Heard', pickup: 'Pickup' }[state as string];
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus, and Up and Down move in it
    <div
      id={item.key}
      role="option"
      className="item"
      aria-selected={selected}
      aria-posinset={place}
      aria-setsize={count}
      onClick={() => inTurn(() => select(item))}
    >
      <div className="row">
        <span className="grow clip">{take ? takeName(take) : `Line ${item.line.id}`}</span>
        {take?.generated && <StateBadge state="generated" />}
        {take?.starred && <StarMark />}
        {isOldVersion ? (
          <span className="state muted">{take.aside ? 'Set aside' : 'Superseded'}</span>
        ) : (
          <StateBadge
            state={state}
            label={reason && state !== 'pickup' ? REASON_LABELS[reason] : short}
            tone={take?.problem ? 'bad' : undefined}
          />
        )}
      </div>
      <div className="clip muted">
        {take ? take.text || (state === 'untranscribed' ? '…' : '(no words)') : lineText(item.line)}
      </div>
    </div>
  );
}
