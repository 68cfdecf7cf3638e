import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { Line } from '../../core/line.ts';
import { Dialog, finishDialog } from '../controls/Dialog.tsx';
import { lineText } from '../controls/line-text.ts';
import { StateBadge } from '../controls/StateBadge.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { useProject } from '../state/project.ts';

export function LineSearchDialog({ onChoose }: { onChoose: (line: Line) => Promise<void> }): ReactNode {
  const { lines, lineStates } = useProject((project) => project);
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const found = useMemo(() => {
    const terms = query.toLowerCase().split(/\s+/);
    return lines.filter((line) => {
      const text = [line.id, line.scope, line.speaker, lineText(line)].join(' ').toLowerCase();
      return terms.every((term) => text.includes(term));
    });
  }, [lines, query]);
  const chosen = found[active];

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setActive(Math.max(0, Math.min(found.length - 1, active + step)));
  }

  return (
    <Dialog title="Search the script" wide onSubmit={() => chosen && onChoose(chosen)}>
      <input
        role="combobox"
        aria-label="Words, id, section or speaker"
        aria-expanded="true"
        aria-controls="found-lines"
        aria-activedescendant={chosen && `found-${chosen.key}`}
        placeholder="Words, id, section or speaker"
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className="results">
        {found.length === 0 && <p className="empty muted">No line has those words.</p>}
        <VirtualList
          id="found-lines"
          role="listbox"
          aria-label="Lines"
          hidden={found.length === 0}
          rows={found}
          rowHeightPx={30}
          activeIndex={active}
        >
          {(line) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the field has the focus, and Up, Down and Enter act here
            <div
              id={`found-${line.key}`}
              role="option"
              className="row result"
              aria-selected={line === chosen}
              onClick={() => finishDialog(() => onChoose(line))}
            >
              <span className="grow clip">{lineText(line)}</span>
              <span className="muted clip">{[line.id, line.scope].filter(Boolean).join(' · ')}</span>
              <span className="row" style={{ width: 170 }}>
                <StateBadge state={lineStates.get(line.key) ?? 'missing'} />
              </span>
            </div>
          )}
        </VirtualList>
      </div>
    </Dialog>
  );
}
