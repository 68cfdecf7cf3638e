import { SingleBar } from 'cli-progress';
import type { Progress } from '../core/progress.ts';
import { amountDone, timeLeft } from '../core/progress-text.ts';
import type { Studio, StudioEvent } from '../studio/studio.ts';

/** A log gets a line this often, where a terminal gets one bar that is redrawn. */
const LOG_EVERY_MS = 5000;

/** Draws a bar for each phase on standard error, until the returned function is called. */
export function showProgress(studio: Studio): () => void {
  let current: { bar: SingleBar; first: Progress; startedAt: number } | undefined;

  function endBar(): void {
    current?.bar.stop();
    current = undefined;
  }

  function onEvent(event: StudioEvent): void {
    if (event.type === 'change') return;
    const progress = event.type === 'progress' ? event.progress : null;
    if (progress?.phase !== current?.first.phase) endBar();
    if (event.type === 'notice') console.error(event.notice);
    if (!progress) return;
    const left = current ? timeLeft(current.first, progress, performance.now() - current.startedAt) : '';
    const payload = { phase: progress.phase, amount: amountDone(progress), left };
    if (!current) {
      current = { bar: newBar(), first: progress, startedAt: performance.now() };
      current.bar.start(progress.total, progress.done, payload);
    }
    current.bar.setTotal(progress.total);
    current.bar.update(progress.done, payload);
  }

  studio.on('event', onEvent);
  return () => {
    endBar();
    studio.off('event', onEvent);
  };
}

function newBar(): SingleBar {
  return new SingleBar({
    format: '{bar} {phase}: {amount}  {left}',
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    noTTYOutput: true,
    notTTYSchedule: LOG_EVERY_MS,
    gracefulExit: false,
  });
}
