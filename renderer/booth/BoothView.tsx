import { type ReactNode, useEffect, useMemo } from 'react';
import './booth.css';
import { entriesOf } from '../../core/booth/feed.ts';
import { BoothBar } from './BoothBar.tsx';
import { useBooth } from './booth-state.ts';
import { Captions } from './Captions.tsx';
import { MetricsStrip } from './MetricsStrip.tsx';
import { Prompter } from './Prompter.tsx';
import { closeInput } from './recorder.ts';

/** A recording goes on behind the other views, but a microphone is not left open for a meter that nobody sees. */
function endLevelCheck(): void {
  if (useBooth.getState().phase === 'checking') void closeInput();
}

export function BoothView(): ReactNode {
  const feed = useBooth((state) => state.feed);
  const entries = useMemo(() => entriesOf(feed), [feed]);
  useEffect(() => endLevelCheck, []);
  return (
    <div className="booth">
      <BoothBar />
      <div className="booth-panes">
        <Prompter entries={entries} />
        <Captions entries={entries} />
      </div>
      <MetricsStrip />
    </div>
  );
}
