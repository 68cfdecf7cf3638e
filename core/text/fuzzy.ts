/** RapidFuzz's three scores, on a bit-parallel longest common subsequence (Hyyrö, 2004). All run from 0 to 100. */

/** Text as code points, which is what RapidFuzz counts. */
export type Codes = readonly number[];

export function codesOf(text: string): number[] {
  const codes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) ?? 0;
    codes.push(code);
    if (code > 0xffff) index++;
  }
  return codes;
}

// One pattern is loaded at a time into shared tables: allocating them for each pair costs more than scoring it.
const rowOfCode = new Int32Array(0x110000);
let loaded: Codes = [];
let blocks = 0;
let masks = new Int32Array(0);
let unmatched = new Int32Array(0);

function loadPattern(pattern: Codes): void {
  if (pattern === loaded) return;
  for (const code of loaded) rowOfCode[code] = 0;
  loaded = pattern;
  blocks = (pattern.length + 31) >>> 5;
  let rows = 1;
  for (const code of pattern) if (rowOfCode[code] === 0) rowOfCode[code] = rows++;
  if (masks.length < rows * blocks) masks = new Int32Array(2 * rows * blocks);
  else masks.fill(0, 0, rows * blocks);
  if (unmatched.length < blocks) unmatched = new Int32Array(2 * blocks);
  for (let index = 0; index < pattern.length; index++) {
    const cell = (rowOfCode[pattern[index] ?? 0] ?? 0) * blocks + (index >>> 5);
    masks[cell] = (masks[cell] ?? 0) | (1 << index);
  }
}

function restart(): void {
  for (let block = 0; block < blocks; block++) unmatched[block] = -1;
}

/** Reads on through `text[from, to)` and returns by how much the common subsequence grew. */
function advance(text: Codes, from: number, to: number): number {
  let growth = 0;
  for (let index = from; index < to; index++) {
    const row = (rowOfCode[text[index] ?? 0] ?? 0) * blocks;
    if (row === 0) continue;
    let carry = 0;
    for (let block = 0; block < blocks; block++) {
      const before = unmatched[block] ?? 0;
      const hits = before & (masks[row + block] ?? 0);
      const sum = (before + hits + carry) | 0;
      carry = (hits | (before & ~sum)) >>> 31;
      unmatched[block] = sum | (before & ~hits);
    }
    // A carry leaves the last block exactly when the subsequence gets longer.
    growth += carry;
  }
  return growth;
}

/** The length of the longest common subsequence. Pass the text that stays the same first. */
export function commonLength(a: Codes, b: Codes): number {
  loadPattern(a);
  restart();
  return advance(b, 0, b.length);
}

export function ratio(a: Codes, b: Codes): number {
  const total = a.length + b.length;
  return total === 0 ? 100 : (200 * commonLength(a, b)) / total;
}

function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortWords(text: string): string {
  // RapidFuzz splits on a no-break space only in text that goes beyond Latin-1.
  const space = /[\u0100-\uffff]/.test(text) ? /\p{White_Space}+/u : /[\t-\r ]+/;
  const words = text.split(space).filter(Boolean);
  // It also sorts by code point, which puts surrogate pairs after U+FFFF.
  return (/[\ud800-\udfff]/.test(text) ? words.sort(byCodePoint) : words.sort()).join(' ');
}

export function tokenSortRatio(a: string, b: string): number {
  return ratio(codesOf(sortWords(a)), codesOf(sortWords(b)));
}

function bestSlide(needle: Codes, text: Codes): number {
  const ceiling = commonLength(needle, text);
  let best = 0;
  // Outwards from the first full window, so that a good score is known early. Windows overhang both ends.
  for (const step of [1, -1]) {
    let bound = ceiling;
    for (let start = step === 1 ? 0 : -1; start > -needle.length && start < text.length; start += step) {
      const from = Math.max(0, start);
      const to = Math.min(text.length, start + needle.length);
      const total = needle.length + to - from;
      // Sliding by one letter gains at most one, which rules out most windows unread.
      bound = Math.min(bound + 1, ceiling, to - from);
      if ((200 * bound) / total <= best) continue;
      restart();
      bound = advance(text, from, to);
      best = Math.max(best, (200 * bound) / total);
    }
  }
  return best;
}

/** The best `ratio` of the shorter text against a window of the longer. */
export function partialRatio(a: Codes, b: Codes): number {
  if (a.length === 0 || b.length === 0) return a.length === b.length ? 100 : 0;
  if (a.length === b.length) return Math.max(bestSlide(a, b), bestSlide(b, a));
  return a.length < b.length ? bestSlide(a, b) : bestSlide(b, a);
}

/** How much longer than the needle a passage may be; beyond it the ratio is under 80 whatever it holds. */
const LONGEST_PASSAGE = 1.5;

/**
 * Like `partialRatio`, but a window starts and ends only at `edges` (ascending offsets into `text`), so that "no" is
 * not found inside "know". `first` and `last` index the edges.
 */
export function bestPassage(
  needle: Codes,
  text: Codes,
  edges: readonly number[],
): { ratio: number; first: number; last: number } {
  loadPattern(needle);
  const best = { ratio: 0, first: 0, last: 0 };
  for (let first = 0; first < edges.length - 1 && best.ratio < 100; first++) {
    const from = edges[first] ?? 0;
    let common = 0;
    restart();
    for (let last = first + 1; last < edges.length; last++) {
      const to = edges[last] ?? 0;
      if (to - from > LONGEST_PASSAGE * needle.length) break;
      common += advance(text, edges[last - 1] ?? 0, to);
      const score = (200 * common) / (needle.length + to - from);
      if (score <= best.ratio) continue;
      best.ratio = score;
      best.first = first;
      best.last = last;
    }
  }
  return best;
}
