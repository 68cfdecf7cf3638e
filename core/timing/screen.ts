// The twin of resources/player/Typewriter.luau. A test holds the two to the same count on every frame.
import { textOf } from '../transcript.ts';
import { captionsOf, type SubtitledTake } from './captions.ts';
import { cutsceneEntries } from './cutscene.ts';
import { graphemesOf } from './graphemes.ts';
import { barkSession, monologueSession, type SessionNode } from './session.ts';

/** The whole line, laid out once, of which only the first graphemes show. */
export type Screen = { text: string; visibleGraphemes: number };

/** One word's typing. The three counts are the line's graphemes before it, to its first letter, and to its end. */
type Reveal = { text: string; startMs: number; durationMs: number; before: number; first: number; last: number };

const BLANK: Screen = { text: '', visibleGraphemes: 0 };

/** For each UTF-16 unit, the graphemes up to and including it. Taken on the joined line, where words may fuse. */
function graphemeCounts(text: string): number[] {
  return graphemesOf(text).flatMap((grapheme, index) => new Array<number>(grapheme.length).fill(index + 1));
}

function sessionReveals(nodes: readonly SessionNode[]): Reveal[] {
  const reveals: Reveal[] = [];
  let startMs = 0;
  for (const node of nodes) {
    const text = textOf(node.words.filter((word) => word.text !== ''));
    const counts = graphemeCounts(text);
    let end = 0;
    for (const { text: word, attached, durationMs, delayMs } of node.words) {
      if (word !== '') {
        const before = counts[end - 1] ?? 0;
        const start = end === 0 || attached ? end : end + 1;
        end = start + word.length;
        reveals.push({ text, startMs, durationMs, before, first: counts[start] ?? 0, last: counts[end - 1] ?? 0 });
      }
      startMs += durationMs + delayMs;
    }
    startMs += node.delayMs;
  }
  return reveals;
}

function revealsOf(take: SubtitledTake): Reveal[] {
  const captions = captionsOf(take);
  if (take.kind === 'bark') return sessionReveals(barkSession(captions));
  if (take.kind === 'monologue') return sessionReveals(monologueSession(captions));
  return cutsceneEntries(captions).map(({ startMs, text }) => {
    const last = graphemesOf(text).length;
    return { text, startMs, durationMs: 0, before: 0, first: last, last };
  });
}

/** Prepares a take once, and returns what the game shows at any time of the source. */
export function screenOf(take: SubtitledTake, typingFactor = 1): (sourceMs: number) => Screen {
  const reveals = revealsOf(take);
  return (sourceMs) => {
    const nowMs = Math.round(sourceMs - take.startMs);
    const index = reveals.findLastIndex((reveal) => reveal.startMs <= nowMs);
    const reveal = reveals[index];
    if (!reveal) return BLANK;
    const { text, startMs, durationMs, before, first, last } = reveal;
    const typingMs = Math.min(typingFactor * durationMs, (reveals[index + 1]?.startMs ?? Infinity) - startMs);
    if (nowMs - startMs >= typingMs) return { text, visibleGraphemes: last };
    const typed = Math.floor(((last - before) * (nowMs - startMs)) / typingMs);
    return { text, visibleGraphemes: Math.max(first, before + typed) };
  };
}
