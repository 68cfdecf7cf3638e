import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { BoothEvent } from '../../core/booth/events.ts';
import { type FeedChunk, followFeed } from '../../core/booth/feed.ts';
import { logLinesOf } from '../../core/booth/log.ts';
import type { EngineFacts, Metric } from '../../core/booth/metrics.ts';
import type { Problem } from '../../core/problem.ts';
import type { Span } from '../../core/transcript.ts';

/** The file has them all. */
const LOG_LINES_SHOWN = 200;

type RunState = {
  feed: readonly FeedChunk[];
  stars: Span[];
  engine: EngineFacts | null;
  problems: Problem[];
  /** The latest of each, for the strip. */
  speech: Metric | null;
  translation: Metric | null;
  /** Newest first. */
  log: { id: number; time: string; text: string }[];
  /** Where the recording went. */
  file: string | null;
};

type BoothState = RunState & {
  /** The number of the latest recording. */
  run: number;
  phase: 'idle' | 'checking' | 'recording' | 'stopping';
  /** The section on the prompter, or null for the whole script. */
  scope: string | null;
  /** The key of a line that the director put up. The next read moves the prompter on again. */
  cued: number | null;
};

export const NEW_RUN: RunState = {
  feed: [],
  stars: [],
  engine: null,
  problems: [],
  speech: null,
  translation: null,
  log: [],
  file: null,
};

export const useBooth = create<BoothState>(() => ({ ...NEW_RUN, run: 0, phase: 'idle', scope: null, cued: null }));

/** This person's, not the project's: a project from someone else must not choose what is listened to. */
export const useBoothChoices = create<{ input: string; target: string | null }>()(
  persist(() => ({ input: '', target: null as string | null }), { name: 'booth' }),
);

let logged = 0;

export function takeInBoothEvent(run: number, event: BoothEvent): void {
  const state = useBooth.getState();
  if (run !== state.run) return;
  const time = new Date().toTimeString().slice(0, 8);
  const lines = logLinesOf(event).map((text) => ({ id: logged++, time, text }));
  useBooth.setState({
    feed: followFeed(state.feed, event),
    ...(lines.length > 0 && { log: [...lines, ...state.log].slice(0, LOG_LINES_SHOWN) }),
    ...(event.type === 'ready' && { engine: event.engine }),
    ...(event.type === 'problem' && { problems: [...state.problems, event.problem] }),
    ...(event.type === 'metric' && { ['audioMs' in event.metric ? 'speech' : 'translation']: event.metric }),
    ...(event.type === 'read' && event.read.lineKey !== null && { cued: null }),
  });
}
