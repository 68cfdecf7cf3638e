/**
 * Turns anchors into starts and ends. A model marks a word well after it begins, by an amount that depends on the
 * sound, so every 5 ms nearby is scored as the boundary: by its distance from the anchors, and by how the spectrum
 * changes there given the letters on each side.
 */
import type { Span } from '../transcript.ts';
import { BAND_COUNT, type Bands, meanOf, quietnessOf, TICK_MS } from './bands.ts';
import type { Anchor } from './ctc.ts';
import WEIGHTS from './fitted/boundaries.json' with { type: 'json' };
import { dot, softmax } from './linear.ts';

export type AnchorSource = 'aligner' | 'attention';
export type AnchoredWord = Anchor & { spelling: string };

/** A `joint` is between two words that run together. Around a pause there is an `offset` and an `onset`. */
export type Boundary = {
  kind: 'joint' | 'onset' | 'offset';
  /** The word that starts here or, for an offset, ends here. */
  word: number;
  candidates: { atMs: number; features: number[] }[];
};

const SEARCH = {
  /** `pauseMs`: anchors further apart than this have a pause between them. `scale` stretches every distance. */
  aligner: { pauseMs: 220, scale: 1 },
  attention: { pauseMs: 440, scale: 2 },
};
/** Knots of the piecewise-linear scores for distance: before a first anchor, and after a last one. */
const LEAD_KNOTS_MS = [-30, 0, 20, 40, 60, 90, 130, 200];
const TRAIL_KNOTS_MS = [-10, 20, 40, 60, 90, 130, 200, 320];
/** Spelling is a rough guide to the manner of a sound, and enough here. What matches none is a vowel. */
const FIRST_SOUNDS = [
  /^(?:[SZXJ]|CH|C[EIY])/,
  /^(?:[FV]|[TP]H|H)/,
  /^(?:[MN]|KN)/,
  /^[PTKCQBDG]/,
  /^(?:[LRWY]|ONC?E$)/,
];
const LAST_SOUNDS = [
  /(?:[SZX]E?|[CS]H|[CG]E)$/,
  /(?:[FV]E?|TH)$/,
  /(?:[MN]E?|NG)$/,
  /[PTKCQBDG]E?$(?<!^[A-Z]E)/,
  /[LR]E?$/,
];
const SOUND_COUNT = FIRST_SOUNDS.length + 1;
const SHORTEST_WORD_MS = 20;

export function placeWords(bands: Bands, words: readonly AnchoredWord[], source: AnchorSource): Span[] {
  const spans = words.map((word) => ({ startMs: word.firstMs, endMs: Number.POSITIVE_INFINITY }));
  for (const { kind, word, candidates } of listBoundaries(bands, words, source)) {
    const chances = softmax(candidates.map(({ features }) => dot(WEIGHTS[source][kind], features)));
    // The median of the chances gives the least mean error.
    let passed = 0;
    const median = candidates.find((_, index) => {
      passed += chances[index] ?? 0;
      return passed >= 0.5;
    });
    const span = spans[word];
    if (span && median) span[kind === 'offset' ? 'endMs' : 'startMs'] = median.atMs;
  }
  return inOrder(spans, bands);
}

/** Makes the spans whole, ordered and not overlapping, inside `bounds`, moving them as little as that takes. */
export function inOrder(spans: readonly Span[], bounds: Span): Span[] {
  const shortestMs = Math.min(SHORTEST_WORD_MS, Math.floor((bounds.endMs - bounds.startMs) / spans.length));
  let earliestMs = bounds.startMs;
  const starts = spans.map(({ startMs }, index) => {
    const placedMs = Math.min(
      Math.max(Math.round(startMs), earliestMs),
      bounds.endMs - (spans.length - index) * shortestMs,
    );
    earliestMs = placedMs + shortestMs;
    return placedMs;
  });
  return starts.map((startMs, index) => ({
    startMs,
    endMs: Math.min(
      Math.max(Math.round(spans[index]?.endMs ?? 0), startMs + shortestMs),
      starts[index + 1] ?? bounds.endMs,
    ),
  }));
}

export function* listBoundaries(
  bands: Bands,
  words: readonly AnchoredWord[],
  source: AnchorSource,
): Generator<Boundary> {
  const { pauseMs, scale } = SEARCH[source];
  const reach = (knots: number[], at: number): number => (knots.at(at) ?? 0) * scale;
  const boundary = (
    kind: Boundary['kind'],
    word: number,
    fromMs: number,
    toMs: number,
    before?: AnchoredWord,
    after?: AnchoredWord,
  ): Boundary => {
    const sides = [
      before && side(before.lastMs, 1, TRAIL_KNOTS_MS, soundOf(before.spelling, LAST_SOUNDS), scale),
      after && side(after.firstMs, -1, LEAD_KNOTS_MS, soundOf(after.spelling, FIRST_SOUNDS), scale),
    ];
    const candidates: Boundary['candidates'] = [];
    for (let atMs = Math.max(fromMs, bands.startMs); atMs <= Math.min(toMs, bands.endMs); atMs += TICK_MS) {
      const rises = risesAt(bands, atMs, 20);
      const features = [
        magnitude(rises),
        magnitude(risesAt(bands, atMs, 10)),
        ...risesAt(bands, atMs, 50),
        quietnessOf(bands, atMs - 30, atMs),
        quietnessOf(bands, atMs, atMs + 30),
      ];
      for (const describe of sides) describe?.(bands, atMs, rises, features);
      candidates.push({ atMs, features });
    }
    return { kind, word, candidates };
  };
  for (const [index, word] of words.entries()) {
    const [previous, next] = [words[index - 1], words[index + 1]];
    const fromMs = Math.max(
      word.firstMs - reach(LEAD_KNOTS_MS, -1),
      (previous?.lastMs ?? Number.NEGATIVE_INFINITY) + reach(TRAIL_KNOTS_MS, 0) * scale ** 2,
    );
    const toMs = word.firstMs - reach(LEAD_KNOTS_MS, 0);
    if (previous && word.firstMs - previous.lastMs <= pauseMs)
      yield boundary('joint', index, fromMs, toMs, previous, word);
    else yield boundary('onset', index, fromMs, toMs, undefined, word);
    if (!next || next.firstMs - word.lastMs > pauseMs) {
      yield boundary(
        'offset',
        index,
        word.lastMs,
        Math.min(word.lastMs + reach(TRAIL_KNOTS_MS, -1), next?.firstMs ?? bands.endMs),
        word,
      );
    }
  }
}

/** The features that one neighbouring word adds to a candidate. `direction` points from its anchor to the boundary. */
function side(
  anchorMs: number,
  direction: 1 | -1,
  knots: number[],
  sound: number,
  scale: number,
): (bands: Bands, atMs: number, rises: number[], features: number[]) => void {
  return (bands, atMs, rises, features) => {
    const distanceMs = (direction * (atMs - anchorMs)) / scale;
    knots.forEach((knot, index) => {
      const neighbour = knots[distanceMs < knot ? index - 1 : index + 1];
      features.push(neighbour === undefined ? 1 : Math.max(0, 1 - (distanceMs - knot) / (neighbour - knot)));
    });
    // Silence that the word would swallow if it reached this far.
    features.push(
      (Math.max(0, distanceMs) / 50) * quietnessOf(bands, Math.min(atMs, anchorMs), Math.max(atMs, anchorMs)),
    );
    for (let other = 0; other < SOUND_COUNT; other++) {
      const own = other === sound ? 1 : 0;
      features.push((own * distanceMs) / 50);
      for (const rise of rises) features.push(own * rise);
    }
  };
}

/** Each band's change across a moment, squashed so that one huge step cannot outvote everything else. */
function risesAt(bands: Bands, atMs: number, spanMs: number): number[] {
  const rises: number[] = [];
  for (let band = 0; band < BAND_COUNT; band++) {
    rises.push(Math.asinh((meanOf(bands, band, atMs, atMs + spanMs) - meanOf(bands, band, atMs - spanMs, atMs)) / 6));
  }
  return rises;
}

const magnitude = (rises: number[]): number => Math.sqrt(dot(rises, rises));

const soundOf = (spelling: string, patterns: RegExp[]): number =>
  patterns.findIndex((pattern) => pattern.test(spelling)) + 1;
