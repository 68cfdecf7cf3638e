import { type PointerEvent, type ReactNode, useState } from 'react';
import type { Take } from '../../core/take.ts';
import type { Span } from '../../core/transcript.ts';
import { dragAlong } from '../waveform/drag-along.ts';
import { overSpan } from '../waveform/geometry.ts';
import { trim } from './region-actions.tsx';

const EDGES = ['startMs', 'endMs'] as const;

/** Dims what lies outside a take that was cut from a long recording. Its borders can be dragged. */
export function TrimHandles({ take, view }: { take: Take; view: Span }): ReactNode {
  const [dragged, setDragged] = useState<Partial<Span>>({});
  const { startMs, endMs } = { ...take, ...dragged };
  const outside = { startMs: { startMs: view.startMs, endMs: startMs }, endMs: { startMs: endMs, endMs: view.endMs } };
  return EDGES.map((edge) => {
    const grab = (press: PointerEvent<HTMLElement>): void =>
      dragAlong(press, {
        view,
        preview: (sourceMs) => setDragged(sourceMs === null ? {} : { [edge]: sourceMs }),
        save: (sourceMs) => trim(take, edge, sourceMs),
      });
    return (
      <div key={edge} className="outside" data-edge={edge} style={overSpan(outside[edge], view)} aria-hidden="true">
        <span className="trim" title="Drag to trim the take" onPointerDown={grab} />
      </div>
    );
  });
}
