import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import './recording.css';
import { clockTime } from '../../core/labels/time.ts';
import type { Take } from '../../core/take.ts';
import type { TakeSummary } from '../../core/takes/summary.ts';
import type { Span } from '../../core/transcript.ts';
import { call } from '../client.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { STATES } from '../controls/StateBadge.tsx';
import { attempt, inTurn } from '../state/messages.ts';
import { goTo } from '../state/navigation.ts';
import { useProject } from '../state/project.ts';
import { overSpan, timeAt } from '../waveform/geometry.ts';
import { type Levels, Peaks } from './Peaks.tsx';
import { regionsOf } from './region-actions.tsx';

/** About ten reads with their pauses, each still wide enough to click. */
const NEARBY_MS = 40_000;

/** Megabytes for a long recording, so the last one is kept while its takes are reviewed among others. */
let lastAsked: { sourceHash: string; levels: Promise<Levels> } | undefined;

function useLevels({ id, sourceHash }: Take): Levels | null {
  const [known, setKnown] = useState<{ sourceHash: string; levels: Levels } | null>(null);
  const isKnown = known?.sourceHash === sourceHash;
  useEffect(() => {
    if (isKnown) return;
    if (lastAsked?.sourceHash !== sourceHash) lastAsked = { sourceHash, levels: call('levels', { takeId: id }) };
    const { levels } = lastAsked;
    levels.catch(() => {
      lastAsked = undefined;
    });
    void attempt(async () => setKnown({ sourceHash, levels: await levels }));
  }, [id, sourceHash, isKnown]);
  return known && isKnown ? known.levels : null;
}

function viewAround({ startMs, endMs }: Span, durationMs: number): Span {
  const lengthMs = Math.min(durationMs, Math.max(NEARBY_MS, 2 * (endMs - startMs)));
  const fromMs = Math.min(Math.max(0, (startMs + endMs - lengthMs) / 2), durationMs - lengthMs);
  return { startMs: fromMs, endMs: fromMs + lengthMs };
}

/** Where a take lies in its long recording: the whole file, the reads nearby, and the ways to cut it differently. */
export function RecordingStrip({ take }: { take: Take }): ReactNode {
  const takes = useProject((project) => project.takes);
  const regions = useMemo(() => regionsOf(takes, take), [takes, take]);
  const levels = useLevels(take);
  const whole = { startMs: 0, endMs: levels?.durationMs ?? regions.at(-1)?.endMs ?? take.endMs };
  const nearby = viewAround(take, whole.endMs);
  const index = regions.findIndex(({ id }) => id === take.id);

  const goToNearest = (view: Span) => (event: MouseEvent) => {
    const sourceMs = timeAt(event, view);
    const distances = regions.map(({ startMs, endMs }) => Math.max(0, startMs - sourceMs, sourceMs - endMs));
    const nearest = regions[distances.indexOf(Math.min(...distances))];
    if (nearest) void inTurn(() => goTo(`take:${nearest.id}`));
  };

  return (
    <section className="recording" aria-label="Recording">
      <div className="timed whole" aria-hidden="true" onClick={goToNearest(whole)}>
        <Peaks levels={levels} view={whole} />
        <span className="nearby-mark" style={overSpan(nearby, whole)} />
      </div>
      <div className="timed nearby" aria-hidden="true" onClick={goToNearest(nearby)}>
        <Peaks levels={levels} view={nearby} />
        {regions
          .filter(({ startMs, endMs }) => endMs > nearby.startMs && startMs < nearby.endMs)
          .map((region) => (
            <Read key={region.id} region={region} view={nearby} isShown={region.id === take.id} />
          ))}
      </div>
      <div className="row" role="toolbar" aria-label="This take's region">
        <ActionButton action="previousRegion" icon={ChevronLeft} disabled={index <= 0} />
        <ActionButton action="nextRegion" icon={ChevronRight} disabled={index === regions.length - 1} />
        <span className="grow clip muted" role="status">
          {`Take ${index + 1} of ${regions.length} in ${clockTime(whole.endMs, 0)}`}
        </span>
        <ActionButton action="splitTake" className="quiet" hint={false}>
          Split at cursor
        </ActionButton>
        <ActionButton action="joinTake" className="quiet" hint={false} disabled={index === regions.length - 1}>
          Join next
        </ActionButton>
        <ActionButton action="setAside" className="quiet" hint={false} aria-pressed={take.aside}>
          Set aside
        </ActionButton>
        <ActionButton action="labels" className="quiet" hint={false}>
          Labels…
        </ActionButton>
      </div>
    </section>
  );
}

function Read({ region, view, isShown }: { region: TakeSummary; view: Span; isShown: boolean }): ReactNode {
  const line = useProject((project) => (region.lineKey === null ? undefined : project.lineByKey.get(region.lineKey)));
  const { icon: Icon, label, tone } = STATES[region.review];
  const state = region.aside ? 'Set aside' : label;
  return (
    <span
      className="read"
      style={overSpan(region, view)}
      data-shown={isShown}
      data-aside={region.aside}
      title={[region.text, line && `Line ${line.id}`, state].filter(Boolean).join('\n')}
    >
      {!region.aside && <Icon className={tone} />}
      {region.aside ? 'aside' : (line?.label ?? line?.id)}
    </span>
  );
}
