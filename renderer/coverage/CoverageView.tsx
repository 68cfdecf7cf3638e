import { type ReactNode, useMemo } from 'react';
import { ActionButton } from '../controls/ActionButton.tsx';
import './coverage.css';
import type { Line } from '../../core/line.ts';
import type { LineState } from '../../core/takes/coverage.ts';
import { type TakeSummary, takeName } from '../../core/takes/summary.ts';
import { lineText } from '../controls/line-text.ts';
import { STATES, StateBadge } from '../controls/StateBadge.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { inTurn } from '../state/messages.ts';
import { goTo } from '../state/navigation.ts';
import { type OpenProject, useProject } from '../state/project.ts';
import { FolderTies } from './FolderTies.tsx';

type LineRow = { line: Line; state: LineState; takes: TakeSummary[] };
type Row = LineRow | { scope: string; states: LineState[] };

function rowsOf({ lines, lineStates, takes }: OpenProject): Row[] {
  const inUse = [...takes.values()].filter((take) => take.role !== 'superseded');
  const takesByLine = Map.groupBy(inUse, (take) => take.lineKey);
  return [...Map.groupBy(lines, (line) => line.scope)].flatMap(([scope, inScope]) => {
    const rows = inScope.map((line) => ({
      line,
      state: lineStates.get(line.key) ?? 'missing',
      takes: takesByLine.get(line.key) ?? [],
    }));
    return [{ scope, states: rows.map((row) => row.state) }, ...rows];
  });
}

export function CoverageView(): ReactNode {
  const project = useProject((open) => open);
  const rows = useMemo(() => rowsOf(project), [project]);
  return (
    <div className="coverage">
      <section className="lines" aria-label="Lines">
        <header className="row">
          <h2 className="grow">Coverage</h2>
          <Tally states={[...project.lineStates.values()]} named />
        </header>
        {rows.length === 0 && (
          <div className="empty">
            <p className="muted">There are no lines. Put a script in the project folder, or paste one.</p>
            <ActionButton action="script" className="primary" />
          </div>
        )}
        <VirtualList role="group" aria-label="Lines by section" hidden={rows.length === 0} rows={rows} rowHeightPx={30}>
          {(row) =>
            'line' in row ? (
              <CoverageLine {...row} />
            ) : (
              <div className="row scope">
                <h3 className="grow clip">{row.scope || 'No section'}</h3>
                <Tally states={row.states} />
              </div>
            )
          }
        </VirtualList>
      </section>
      <FolderTies />
    </div>
  );
}

function Tally({ states, named }: { states: LineState[]; named?: boolean }): ReactNode {
  const byState = Map.groupBy(states, (state) => state);
  return (Object.keys(STATES) as LineState[]).map((state) => {
    const count = byState.get(state)?.length.toLocaleString('en');
    const name = STATES[state].label;
    return (
      count && (
        <span key={state} className="row" title={name}>
          <StateBadge state={state} label={named ? `${name}: ${count}` : count} />
          {!named && <span className="unseen">{name}</span>}
        </span>
      )
    );
  });
}

function CoverageLine({ line, state, takes }: LineRow): ReactNode {
  const chosen = takes.find((take) => take.role === 'chosen');
  return (
    <button
      type="button"
      className="quiet coverage-line"
      onClick={() => inTurn(() => goTo(chosen ? `take:${chosen.id}` : `line:${line.key}`))}
    >
      <span className="clip">{line.label ?? line.id}</span>
      <span className="clip text">{lineText(line)}</span>
      <span className="clip">
        {chosen && takeName(chosen)}
        {takes.length > 1 && ` +${takes.length - 1}`}
      </span>
      <StateBadge state={state} />
    </button>
  );
}
