import type { ReactNode } from 'react';
import { describeMetric } from '../../core/booth/metrics.ts';
import { deviceName } from '../../core/transcript.ts';
import { useBooth } from './booth-state.ts';

export function MetricsStrip(): ReactNode {
  const engine = useBooth((state) => state.engine);
  const speech = useBooth((state) => state.speech);
  const translation = useBooth((state) => state.translation);
  const log = useBooth((state) => state.log);
  if (log.length === 0) return null;
  return (
    <details className="metrics muted">
      <summary className="clip">
        {engine && <strong>{`${engine.model} on ${deviceName(engine.device)}`}</strong>}
        {[speech, translation].map((metric) => metric && <span key={metric.kind}>{describeMetric(metric)}</span>)}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <ol aria-label="Log" tabIndex={0}>
        {log.map(({ id, time, text }) => (
          <li key={id}>
            {time} {text}
          </li>
        ))}
      </ol>
    </details>
  );
}
