import type { BoothEvent } from './events.ts';
import { describeEngine, describeMetric, describeSummary } from './metrics.ts';

/** What an event adds to the log, which never holds what was said. */
export function logLinesOf(event: BoothEvent): string[] {
  if (event.type === 'metric') return [describeMetric(event.metric)];
  if (event.type === 'note') return [event.note];
  if (event.type === 'ready') return [`ready: ${describeEngine(event.engine)}`];
  if (event.type === 'missed') return [`missed: the chunk at ${(event.startMs / 1000).toFixed(2)} s has no caption`];
  if (event.type === 'problem') return [`error: ${event.problem.message}`];
  return event.type === 'summary' ? describeSummary(event.summary).map((line) => `summary: ${line}`) : [];
}
