import type { Cue } from '../cue.ts';
import type { Decision } from '../decision.ts';
import type { Take } from '../take.ts';
import { isWholeTake, rangeOfFlag, touches, type WordRange } from '../takes/word-range.ts';
import { endsSentence } from '../text/punctuation.ts';
import { isSpaceless, joinWords } from '../text/terms.ts';
import { type Span, textOf, type Word } from '../transcript.ts';

/** Puts `texts` in the place of `wordCount` words. That is also how words are inserted, deleted, split and merged. */
export type Splice = WordRange & { texts: string[] };

/** One frame of the aligner, and the least that a pointer can grab. */
const SHORTEST_WORD_MS = 20;

type Editable = Pick<Take, 'words' | 'decision' | 'startMs' | 'endMs'>;

/** The new words share the time of the old ones, or the gap they are put in, by length. */
export function spliceWords(take: Editable, { firstWord, wordCount, texts }: Splice): Decision & { words: Word[] } {
  const old = take.words.slice(firstWord, firstWord + wordCount);
  const before = take.words[firstWord - 1];
  const after = take.words[firstWord + wordCount];
  const latest = after?.startMs ?? take.endMs;
  const startMs = old[0]?.startMs ?? Math.min(before?.endMs ?? take.startMs, latest);
  const endMs = Math.max(startMs, Math.min(old.at(-1)?.endMs ?? latest, latest));
  const letters = texts.reduce((sum, text) => sum + text.length, 0);
  let lettersDone = 0;
  const timeNow = (): number => startMs + Math.round(((endMs - startMs) * lettersDone) / letters);
  const added = texts.map((text, index): Word => {
    const wordStartMs = timeNow();
    lettersDone += text.length;
    const attached = isSpaceless(text) && isSpaceless((index === 0 ? before?.text : texts[index - 1]) ?? '');
    return { text, startMs: wordStartMs, endMs: timeNow(), confidence: null, attached };
  });
  const words = take.words.toSpliced(firstWord, wordCount, ...added);
  const { cues, ...decision } = take.decision;
  return cues?.length
    ? { ...decision, words, cues: spliceCues(cues, { firstWord, wordCount, texts }) }
    : { ...decision, words };
}

/** New words join the cue of the first word that they replace, or of the word that they follow. */
function spliceCues(cues: Cue[], { firstWord, wordCount, texts }: Splice): Cue[] {
  const owners = cues.flatMap((cue) => Array<Cue>(cue.lastWord - cue.firstWord + 1).fill(cue));
  const owner = owners[wordCount > 0 ? firstWord : firstWord - 1] ?? owners[firstWord] ?? owners.at(-1);
  owners.splice(firstWord, wordCount, ...(owner ? texts.map(() => owner) : []));
  return [...new Set(owners)].map((cue) => ({
    ...cue,
    firstWord: owners.indexOf(cue),
    lastWord: owners.lastIndexOf(cue),
  }));
}

/** An edge pushes its neighbour's edge ahead of it, but stops before it would swallow either word. */
export function moveEdges(take: Editable, index: number, edges: Partial<Span>): Decision & { words: Word[] } {
  const words = [...take.words];
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  if (!word) return { ...take.decision, words };
  const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
  const earliest = Math.min(word.startMs, before ? before.startMs + SHORTEST_WORD_MS : take.startMs);
  const latest = Math.max(word.endMs, after ? after.endMs - SHORTEST_WORD_MS : take.endMs);
  let { startMs, endMs } = word;
  if (edges.endMs !== undefined) {
    endMs = clamp(edges.endMs, Math.min(endMs, (edges.startMs ?? startMs) + SHORTEST_WORD_MS), latest);
    endMs = Math.max(endMs, earliest);
  }
  if (edges.startMs !== undefined)
    startMs = clamp(edges.startMs, earliest, Math.max(startMs, endMs - SHORTEST_WORD_MS));
  startMs = Math.min(startMs, endMs);
  words[index] = { ...word, startMs, endMs };
  if (before && before.endMs > startMs) words[index - 1] = { ...before, endMs: startMs };
  if (after && after.startMs < endMs) words[index + 1] = { ...after, startMs: Math.min(endMs, after.endMs) };
  return { ...take.decision, words };
}

/** Answers the flags on some words, or on a gap, with "as heard". Those on the whole take wait for its acceptance. */
export function keepHeard(take: Take, range: WordRange): Decision {
  const answered = take.flags.filter((flag) => !isWholeTake(take, flag) && touches(rangeOfFlag(take, flag), range));
  const kept = [...(take.decision.kept ?? []), ...answered.map(({ reason, startMs }) => ({ reason, startMs }))];
  return { ...take.decision, words: take.words, kept };
}

/** A script that is typed in capitals would shout from the subtitle, so its words take the case of the heard ones. */
export function scriptWording(
  take: Pick<Take, 'words' | 'line'>,
  range: WordRange & { scriptWords: string[] },
): string {
  const text = joinWords(range.scriptWords);
  const hasSmallLetters = (written: string): boolean => /\p{Ll}/u.test(written);
  if (hasSmallLetters(take.line?.text ?? '') || !hasSmallLetters(textOf(take.words))) return text;
  const before = take.words[range.firstWord - 1];
  const small = text.toLowerCase().replace(/\bi\b|(?<=[.!?] )\p{L}/gu, (letter) => letter.toUpperCase());
  return !before || endsSentence(before.text) ? small.replace(/\p{L}/u, (letter) => letter.toUpperCase()) : small;
}
