/** Applies preferences in order of weight, skipping any that nothing left meets. */
export function narrow<T>(items: readonly T[], preferences: readonly ((item: T) => boolean)[]): readonly T[] {
  return preferences.reduce((best, prefers) => (best.some(prefers) ? best.filter(prefers) : best), items);
}
