import type { Progress } from './progress.ts';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;

export function amountDone({ done, total, unit }: Progress): string {
  return unit === 'bytes' ? `${megabytes(done)} of ${megabytes(total)}` : `${Math.floor(done)} of ${total} ${unit}`;
}

/** From the pace since `first` was reported, `elapsedMs` ago. Empty until there is a pace. */
export function timeLeft(first: Progress, now: Progress, elapsedMs: number): string {
  if (now.done <= first.done || now.done >= now.total) return '';
  const seconds = Math.ceil(((now.total - now.done) * elapsedMs) / (now.done - first.done) / 1000);
  return seconds < 90 ? `${seconds} s left` : `${Math.round(seconds / 60)} min left`;
}
