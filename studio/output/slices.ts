import { setImmediate } from 'node:timers/promises';

/** Half a frame at 60 a second: the window's commands are answered on this thread. */
const SLICE_MS = 8;

/** Calls `visit` for each item, and lets the event loop turn whenever a slice of time is used up. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  await setImmediate();
  let sliceStartMs = performance.now();
  for (const item of items) {
    visit(item);
    if (performance.now() - sliceStartMs < SLICE_MS) continue;
    await setImmediate();
    sliceStartMs = performance.now();
  }
}
