import { ALPHABET, BLANK, FRAME_MS, freeReading, type LetterCosts, WORD_BREAK } from './acoustics.ts';
import { symbolsOf } from './spelling.ts';

/** The starts of the frames that hold a word's first and last letters. The word itself reaches beyond both. */
export type Anchor = { firstMs: number; lastMs: number };

export type AlignedWord = Anchor & {
  /** Nats by which this spelling fits its frames worse than the aligner's own reading. */
  misfit: number;
  /** Nats of doubt that the aligner has about its own reading there. */
  blur: number;
  /** Frames there in which the aligner heard any letter. */
  lettersHeard: number;
};

export type Alignment = {
  words: AlignedWord[];
  /** The start of each frame in which the aligner clearly heard a letter that belongs to no word. */
  strayMs: number[];
  /** As for a word, over the whole stretch. */
  misfit: number;
};

/**
 * Nats for passing over a letter between words. Without this way out, speech that the text lacks, such as a false
 * start, drags the neighbouring words across it.
 */
const STRAY_COST = 3;
/** A stray letter counts when the aligner gave it better than about 0.6. */
const CLEAR_COST = 0.5;
const GAP = -1;

/** Viterbi alignment of spelled words. Null when there are more letters than frames. */
export function alignSpellings(scores: LetterCosts, spellings: readonly string[]): Alignment | null {
  // States alternate: blank, letter, blank, … The blanks between words are gaps, which also take `|` and strays.
  const symbols = [GAP];
  const owners = [GAP];
  spellings.forEach((spelling, word) => {
    // A word with nothing to spell still needs a time, so it takes one silent frame.
    const letters = spelling === '' ? [BLANK] : symbolsOf(spelling);
    letters.forEach((letter, index) => {
      const isLast = index === letters.length - 1;
      symbols.push(letter, isLast ? GAP : BLANK);
      owners.push(word, isLast ? GAP : word);
    });
  });
  const free = freeReading(scores);
  const costAt = (frame: number, symbol: number): number => {
    const row = frame * ALPHABET.length;
    if (symbol !== GAP) return scores.costs[row + symbol] ?? 0;
    return Math.min(
      scores.costs[row + BLANK] ?? 0,
      scores.costs[row + WORD_BREAK] ?? 0,
      (free.costs[frame] ?? 0) + STRAY_COST,
    );
  };
  const path = cheapestPath(scores, Int8Array.from(symbols), costAt);
  if (!path) return null;

  const words = spellings.map((): AlignedWord => ({ firstMs: -1, lastMs: 0, misfit: 0, blur: 0, lettersHeard: 0 }));
  const alignment: Alignment = { words, strayMs: [], misfit: 0 };
  path.forEach((state, frame) => {
    const atMs = (scores.firstFrame + frame) * FRAME_MS;
    const freeCost = free.costs[frame] ?? 0;
    const misfit = costAt(frame, symbols[state] ?? GAP) - freeCost;
    const isLetter = (free.symbols[frame] ?? 0) > WORD_BREAK;
    const word = words[owners[state] ?? GAP];
    alignment.misfit += misfit;
    if (word) {
      if (word.firstMs < 0) word.firstMs = atMs;
      word.lastMs = atMs;
      word.misfit += misfit;
      word.blur += freeCost;
      if (isLetter) word.lettersHeard++;
    } else if (isLetter && freeCost < CLEAR_COST) alignment.strayMs.push(atMs);
  });
  return alignment;
}

function cheapestPath(
  { frames, costs }: LetterCosts,
  symbols: Int8Array,
  costAt: (frame: number, symbol: number) => number,
): Int32Array | null {
  const states = symbols.length;
  const steps = new Uint8Array(frames * states);
  // Updated in place from the last state down, so each state still sees its predecessors' old totals.
  const totals = new Float64Array(states).fill(Number.POSITIVE_INFINITY);
  totals[0] = 0;
  for (let frame = 0; frame < frames; frame++) {
    const gapCost = costAt(frame, GAP);
    const row = frame * ALPHABET.length;
    const lowest = Math.max(0, states - 2 * (frames - frame) - 1);
    for (let state = Math.min(states - 1, 2 * frame + 1); state >= lowest; state--) {
      const symbol = symbols[state] ?? GAP;
      let best = totals[state] ?? 0;
      let step = 0;
      if (state > 0 && (totals[state - 1] ?? 0) < best) {
        best = totals[state - 1] ?? 0;
        step = 1;
      }
      // The blank between two letters may be skipped unless they are the same.
      if (state > 2 && state % 2 === 1 && symbols[state - 2] !== symbol && (totals[state - 2] ?? 0) < best) {
        best = totals[state - 2] ?? 0;
        step = 2;
      }
      totals[state] = best + (symbol === GAP ? gapCost : (costs[row + symbol] ?? 0));
      steps[frame * states + state] = step;
    }
  }
  let state = states > 1 && (totals[states - 2] ?? 0) < (totals[states - 1] ?? 0) ? states - 2 : states - 1;
  if (!Number.isFinite(totals[state])) return null;
  const path = new Int32Array(frames);
  for (let frame = frames - 1; frame >= 0; frame--) {
    path[frame] = state;
    state -= steps[frame * states + state] ?? 0;
  }
  return path;
}
