import type { Span, Word } from '../transcript.ts';
import { unpackCosts } from './acoustics.ts';
import { type Bands, measureBands, SAMPLES_PER_MS, soundTicks, TICK_MS } from './bands.ts';
import { inOrder, placeWords } from './boundaries.ts';
import { alignSpellings } from './ctc.ts';
import { sum } from './linear.ts';
import { spell } from './spelling.ts';

export type Retiming = {
  /** The whole take, mono at 16 kHz. All times are from its start. */
  samples: Float32Array;
  acoustics: Uint8Array | null;
  words: readonly Word[];
  /** The edited words, inclusive. Their present times are ignored. */
  firstWord: number;
  lastWord: number;
};

/** With less room than this for each letter, the edited words also take time from their neighbours. */
const LEAST_MS_PER_LETTER = 20;
/** Alignment keeps a byte for each frame and state. Past this, about three minutes of speech, the signal decides. */
const MOST_CELLS = 50_000_000;
/** Heard on each side, so that the noise floor is the room's and not the word's. */
const CONTEXT_MS = 2000;

/** Returns all the words, with the edited ones timed again between their neighbours. */
export function retimeWords({ samples, acoustics, words, firstWord, lastWord }: Retiming): Word[] {
  if (lastWord < firstWord) return [...words];
  const durationMs = Math.floor(samples.length / SAMPLES_PER_MS);
  const startMs = Math.min(words[firstWord - 1]?.endMs ?? 0, durationMs);
  const room = { startMs, endMs: Math.max(startMs, Math.min(words[lastWord + 1]?.startMs ?? durationMs, durationMs)) };
  const spellings = words.slice(firstWord, lastWord + 1).map((word) => spell(word.text));
  const letters = sum(spellings.map((spelling) => spelling.length + 1));
  // A word typed between two that touch has no room of its own.
  if (room.endMs - room.startMs < letters * LEAST_MS_PER_LETTER && spellings.length < words.length) {
    const wider = { firstWord: Math.max(0, firstWord - 1), lastWord: Math.min(words.length - 1, lastWord + 1) };
    return retimeWords({ samples, acoustics, words, ...wider });
  }

  const bands = measureBands(
    samples,
    Math.max(0, room.startMs - CONTEXT_MS),
    Math.min(durationMs, room.endMs + CONTEXT_MS),
  );
  const spans = inOrder(byLetters(bands, acoustics, room, spellings) ?? bySignal(bands, room, spellings), room);
  return words.map((word, index) => ({ ...word, ...spans[index - firstWord] }));
}

function byLetters(bands: Bands, acoustics: Uint8Array | null, room: Span, spellings: string[]): Span[] | null {
  const scores = acoustics && unpackCosts(acoustics, room.startMs, room.endMs);
  if (!scores || scores.frames * 2 * spellings.join('|').length > MOST_CELLS) return null;
  const aligned = alignSpellings(scores, spellings)?.words;
  // Where the aligner heard nothing, as under a scream, its placing is arbitrary.
  if (!aligned?.some((word) => word.lettersHeard > 0)) return null;
  return placeWords(
    bands,
    aligned.map((word, index) => ({ ...word, spelling: spellings[index] ?? '' })),
    'aligner',
  );
}

/** Shares the room's sound among the words by their lengths. Silence goes to none of them. */
function bySignal(bands: Bands, room: Span, spellings: string[]): Span[] {
  const ticks = Array.from(
    { length: Math.floor((room.endMs - room.startMs) / TICK_MS) },
    (_, tick) => room.startMs + tick * TICK_MS,
  );
  const loud = soundTicks(bands, room);
  const sound = loud.length >= spellings.length ? loud : ticks;
  const sizes = spellings.map((spelling) => spelling.length + 1);
  const ticksPerLetter = sound.length / sum(sizes);
  let passed = 0;
  const cuts = [0, ...sizes].map((size, index) => {
    passed += size;
    const cut = Math.round(passed * ticksPerLetter);
    if (index === 0 || index === sizes.length) return cut;
    // A pause near the estimate is far likelier to be the boundary than the estimate is.
    const reach = Math.floor((Math.min(size, sizes[index] ?? 0) * ticksPerLetter) / 2);
    const gapAt = (at: number): number => (sound[at] ?? 0) - (sound[at - 1] ?? sound[at] ?? 0);
    let best = cut;
    for (let at = cut - reach; at <= cut + reach; at++) if (gapAt(at) > gapAt(best)) best = at;
    return best;
  });
  return sizes.map((_, index) => ({
    startMs: sound[cuts[index] ?? 0] ?? room.startMs,
    endMs: (sound[(cuts[index + 1] ?? 0) - 1] ?? room.startMs) + TICK_MS,
  }));
}
