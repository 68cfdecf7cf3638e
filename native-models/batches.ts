import pLimit from 'p-limit';

/**
 * Answers requests one by one from a function that takes several. Whenever one of `streams` is free, it takes up to
 * `most` of those that are waiting, so a lone request never waits for company.
 */
export function inBatches<Request, Reply>(
  { most, streams }: { most: number; streams: number },
  answer: (requests: Request[]) => Promise<Reply[]>,
): (request: Request) => Promise<Reply> {
  type Waiting = PromiseWithResolvers<Reply> & { request: Request };
  const waiting: Waiting[] = [];
  const limit = pLimit(streams);

  async function settle(batch: Waiting[]): Promise<void> {
    if (batch.length === 0) return;
    try {
      const replies = await answer(batch.map(({ request }) => request));
      if (replies.length !== batch.length) throw new Error(`${batch.length} requests got ${replies.length} replies.`);
      for (const [index, reply] of replies.entries()) batch[index]?.resolve(reply);
    } catch (error) {
      if (batch.length === 1) return batch[0]?.reject(error);
      // Alone, each needs less memory, and only one that is at fault fails.
      for (const one of batch) await settle([one]);
    }
  }

  return (request) => {
    const entry = { ...Promise.withResolvers<Reply>(), request };
    waiting.push(entry);
    void limit(() => settle(waiting.splice(0, most)));
    return entry.promise;
  };
}
