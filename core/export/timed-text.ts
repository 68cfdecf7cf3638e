import { formatTimestamp, type NodeCue, stringifySync } from 'subtitle';
import { type Caption, withSpeaker } from '../timing/captions.ts';
import { textOf } from '../transcript.ts';

/** Five sixths of a second, the least that subtitle editors leave a line up. */
const SHORTEST_ON_SCREEN_MS = 834;

function cueNodes(captions: readonly Caption[], write: (caption: Caption, endMs: number) => string): NodeCue[] {
  return captions.map((caption, index) => {
    const wantedEndMs = Math.max(caption.endMs, caption.startMs + SHORTEST_ON_SCREEN_MS);
    const nextStartMs = captions[index + 1]?.startMs ?? Infinity;
    const end = nextStartMs > caption.startMs ? Math.min(wantedEndMs, nextStartMs) : wantedEndMs;
    // A blank line would end the cue.
    return { type: 'cue', data: { start: caption.startMs, end, text: write(caption, end).replace(/[\r\n]+/g, ' ') } };
  });
}

/** SRT has no escapes. An invisible word joiner stops players from reading `<b>`, `{\an8}` or `\N` as markup. */
const srtText = (caption: Caption): string => withSpeaker(caption).replace(/[<{\\]/g, '$&\u2060');

export function srt(captions: readonly Caption[]): string {
  return stringifySync(cueNodes(captions, srtText), { format: 'SRT' });
}

const escapeVtt = (text: string): string => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');

function vttText({ words, speaker, startMs }: Caption, endMs: number): string {
  let stampedMs = startMs;
  const stamped = words.map((word) => {
    // WebVTT wants each timestamp after the one before, and inside its cue.
    const isStamped = word.startMs > stampedMs && word.startMs < endMs;
    if (isStamped) stampedMs = word.startMs;
    const stamp = isStamped ? `<${formatTimestamp(stampedMs, { format: 'WebVTT' })}>` : '';
    return { text: stamp + escapeVtt(word.text), attached: word.attached };
  });
  return (speaker ? `<v ${escapeVtt(speaker)}>` : '') + textOf(stamped);
}

export function webVtt(captions: readonly Caption[]): string {
  return stringifySync(cueNodes(captions, vttText), { format: 'WebVTT' });
}
