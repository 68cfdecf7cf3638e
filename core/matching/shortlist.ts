import type { Codes } from '../text/fuzzy.ts';

/** Finds the few texts worth scoring in full, by the runs of three letters they share with a query. */
export type Shortlist = (query: Codes) => number[];

/** How many texts go forward as most alike overall, and as most nearly contained in the query or containing it. */
const MOST_ALIKE = 6;
const MOST_CONTAINED = 3;

function trigramsOf(letters: Codes): Set<number> {
  const trigrams = new Set<number>();
  let window = 0;
  for (let index = 0; index <= letters.length; index++) {
    // Ten bits a letter keep the key a small integer. Letters that collide only lengthen the odd list.
    window = ((window << 10) | ((letters[index] ?? 0) & 0x3ff)) & 0x3fffffff;
    trigrams.add(window);
  }
  return trigrams;
}

type Ranked = { index: number; value: number };

function offer(best: Ranked[], most: number, index: number, value: number): void {
  if (best.length === most) {
    if (value <= (best[most - 1]?.value ?? 0)) return;
    best.pop();
  }
  best.splice(best.findLastIndex((other) => other.value >= value) + 1, 0, { index, value });
}

export function buildShortlist(texts: readonly Codes[]): Shortlist {
  if (texts.length <= MOST_ALIKE + MOST_CONTAINED) return () => [...texts.keys()];
  const holders = new Map<number, number[]>();
  const sizes = texts.map((text, index) => {
    const trigrams = trigramsOf(text);
    for (const trigram of trigrams) {
      const list = holders.get(trigram);
      if (list) list.push(index);
      else holders.set(trigram, [index]);
    }
    return trigrams.size;
  });
  const shared = new Int32Array(texts.length);
  return (query) => {
    const trigrams = trigramsOf(query);
    shared.fill(0);
    for (const trigram of trigrams)
      for (const index of holders.get(trigram) ?? []) shared[index] = (shared[index] ?? 0) + 1;
    const alike: Ranked[] = [];
    const contained: Ranked[] = [];
    for (let index = 0; index < shared.length; index++) {
      const count = shared[index] ?? 0;
      if (count === 0) continue;
      const size = sizes[index] ?? 0;
      offer(alike, MOST_ALIKE, index, count / (size + trigrams.size));
      // The constant keeps a one-word line, which is contained almost anywhere, from crowding out longer ones.
      offer(contained, MOST_CONTAINED, index, count / (Math.min(size, trigrams.size) + 4));
    }
    return [...new Set([...alike, ...contained].map((ranked) => ranked.index))];
  };
}
