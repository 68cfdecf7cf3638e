/**
 * Works through `items` in lanes that share one reader, so only those under way are in memory. No more are read while
 * their sizes add up to over `mostHeld`. An error ends the reading, and is thrown once all lanes have stopped.
 */
export async function inLanes<Item>(
  items: AsyncIterable<Item>,
  { lanes, mostHeld, sizeOf }: { lanes: number; mostHeld: number; sizeOf: (item: Item) => number },
  work: (item: Item) => Promise<void>,
): Promise<void> {
  let held = 0;
  let onRelease = (): void => undefined;
  async function* paced(): AsyncGenerator<Item> {
    for await (const item of items) {
      held += sizeOf(item);
      yield item;
      while (held > mostHeld) await new Promise<void>((resolve) => (onRelease = resolve));
    }
  }
  const reader = paced();
  const running = Array.from({ length: lanes }, async () => {
    for await (const item of reader) {
      await work(item).finally(() => {
        held -= sizeOf(item);
        onRelease();
      });
    }
  });
  for (const lane of await Promise.allSettled(running)) if (lane.status === 'rejected') throw lane.reason;
}
