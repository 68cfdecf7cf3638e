import { type ReactNode, useMemo } from 'react';
import { type Entry, type Tick, ticksOf } from '../../core/booth/feed.ts';
import type { Line } from '../../core/line.ts';
import { overlaps } from '../../core/transcript.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { lineText } from '../controls/line-text.ts';
import { VirtualList } from '../controls/VirtualList.tsx';
import { useProject } from '../state/project.ts';
import { useBooth } from './booth-state.ts';
import { StarMark } from './StarMark.tsx';
import { Verdict } from './Verdict.tsx';

const WHOLE_SCRIPT = '/';

/** After a good read, the line that follows it. After any other, the same line again. */
function placeAfter(entries: readonly Entry[], lines: readonly Line[]): number {
  const read = entries.find((entry) => entry.read?.verdict === 'exact' || entry.read?.verdict === 'differs')?.read;
  const at = lines.findIndex(({ key }) => key === read?.lineKey);
  return at < 0 ? 0 : at + Number(read?.verdict === 'exact');
}

export function Prompter({ entries }: { entries: readonly Entry[] }): ReactNode {
  const script = useProject((project) => project.lines);
  const scope = useBooth((state) => state.scope);
  const cued = useBooth((state) => state.cued);
  const isLocked = useBooth(({ phase }) => phase === 'recording' || phase === 'stopping');
  const scopes = useMemo(() => [...new Set(script.map((line) => line.scope))].filter(Boolean), [script]);
  const lines = useMemo(() => script.filter((line) => scope === null || line.scope === scope), [script, scope]);
  const ticks = useMemo(() => ticksOf(entries), [entries]);
  const place = cued === null ? placeAfter(entries, lines) : lines.findIndex(({ key }) => key === cued);
  const next = lines[place];
  const readCount = lines.filter(({ key }) => (ticks.get(key)?.verdict ?? 'unsure') !== 'unsure').length;

  if (script.length === 0) {
    return (
      <section className="prompter empty" aria-label="Prompter">
        <p className="muted">With a script, its lines are shown here and ticked as they are read.</p>
        <ActionButton action="script" />
      </section>
    );
  }
  return (
    <section className="prompter" aria-label="Prompter">
      <header className="row">
        <h2>Script</h2>
        <span className="grow muted">
          {readCount} of {lines.length.toLocaleString('en')} read
        </span>
        <select
          aria-label="Section"
          value={scope ?? WHOLE_SCRIPT}
          disabled={isLocked}
          onChange={({ target }) => {
            useBooth.setState({ scope: target.value === WHOLE_SCRIPT ? null : target.value, cued: null });
            target.blur();
          }}
        >
          <option value={WHOLE_SCRIPT}>Whole script</option>
          {scopes.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section className="stack cue-card" aria-label="Next line" tabIndex={0}>
        <p className="muted">
          {next &&
            [next.label ?? next.id, next.scope, next.speaker, next.text && next.direction].filter(Boolean).join(' · ')}
        </p>
        <p className={next ? 'words' : 'words muted'} dir="auto">
          {next ? lineText(next) : 'That was the last line.'}
        </p>
      </section>
      <VirtualList
        role="group"
        aria-label="Lines"
        rows={lines}
        rowHeightPx={32}
        activeIndex={Math.min(place + 1, lines.length - 1)}
      >
        {(line) => <PrompterLine line={line} tick={ticks.get(line.key)} isNext={line === next} />}
      </VirtualList>
    </section>
  );
}

function PrompterLine({ line, tick, isNext }: { line: Line; tick: Tick | undefined; isNext: boolean }): ReactNode {
  const isStarred = useBooth(({ stars }) => tick?.reads.some((read) => stars.some((star) => overlaps(star, read))));
  const state = useProject(({ lineStates }) => lineStates.get(line.key));
  const wanted = state === 'pickup' ? 'Pickup' : state === 'missing' ? 'No take' : null;
  return (
    <button
      type="button"
      className="quiet prompter-line"
      aria-current={isNext}
      onClick={() => useBooth.setState({ cued: line.key })}
    >
      <span className="clip label">{line.label ?? line.id}</span>
      <span className="grow clip text">{lineText(line)}</span>
      {isStarred && <StarMark />}
      {tick && tick.reads.length > 1 && <span className="state">{tick.reads.length} reads</span>}
      {tick ? <Verdict verdict={tick.verdict} /> : <span className="state">{wanted}</span>}
    </button>
  );
}
