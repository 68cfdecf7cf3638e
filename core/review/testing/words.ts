import type { Word } from '../../transcript.ts';

/** Words of 300 ms, back to back. `word~0.3` sets a confidence, `word~` makes it typed, and `+700` is a pause. */
export function wordsOf(text: string, attached = false): Word[] {
  let nowMs = 0;
  return (text.match(/\S+/g) ?? []).flatMap((part) => {
    if (/^\+\d+$/.test(part)) {
      nowMs += Number(part);
      return [];
    }
    const [written = '', confidence = '0.99'] = part.split('~');
    nowMs += 300;
    return {
      text: written,
      startMs: nowMs - 300,
      endMs: nowMs,
      confidence: confidence === '' ? null : Number(confidence),
      attached,
    };
  });
}
