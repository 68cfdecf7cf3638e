import { isSpaceless } from '../text/terms.ts';
import type { Span, Word } from '../transcript.ts';
import type { Check } from './check.ts';
import type { Piece } from './pieces.ts';

/**
 * A piece's words as the script writes them, at the times when they are said. `shiftMs` takes the take's times to the
 * file's, where it lies in `room`. Written words that were replaced as one share their replacement's time.
 */
export function writtenWords({ passages }: Piece, times: Check['times'], shiftMs: number, room: Span): Word[] {
  const placed = (ms: number): number => Math.round(Math.max(room.startMs, Math.min(room.endMs, ms + shiftMs)));
  let next = 0;
  return passages
    .flatMap(({ written, said }) => {
      const own = times.slice(next, next + said.length);
      next += said.length;
      const [startMs = 0, endMs = 0] = [own[0]?.[0], own.at(-1)?.[1]];
      const at = (index: number): number => placed(startMs + ((endMs - startMs) * index) / written.length);
      const confidence = Math.min(1, ...own.map((time) => time[2]));
      return written.map((text, index) => ({ text, startMs: at(index), endMs: at(index + 1), confidence }));
    })
    .map((word, index, all) => ({
      ...word,
      attached: isSpaceless(word.text) && isSpaceless(all[index - 1]?.text ?? ''),
    }));
}
