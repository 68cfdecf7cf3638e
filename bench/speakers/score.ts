import type { Cue } from '../../core/cue.ts';
import { pairOptimally } from '../../core/matching/pairing.ts';
import { endsSentence } from '../../core/text/punctuation.ts';
import { splitWords } from '../../core/text/terms.ts';
import type { Span } from '../../core/transcript.ts';
import type { TrueTurn } from './scenes.ts';

/** The speaker of the turn that a word overlaps most, or lies nearest to. */
function speakerOf(word: Span, turns: readonly TrueTurn[]): string | undefined {
  const overlapOf = ({ start, end }: TrueTurn): number =>
    Math.min(word.endMs, 1000 * end) - Math.max(word.startMs, 1000 * start);
  return turns.toSorted((a, b) => overlapOf(b) - overlapOf(a))[0]?.speaker;
}

export const holdsOneSpeaker = (words: readonly Span[], turns: readonly TrueTurn[]): boolean =>
  new Set(words.map((word) => speakerOf(word, turns))).size === 1;

export type SceneScore = Record<
  'lines' | 'pureLines' | 'words' | 'rightWords' | 'sentences' | 'voices' | 'speakers',
  number
>;

/** Voices are paired with speakers one to one, so the words of a voice too many all count as wrong. */
export function scoreScene(words: readonly Span[], cues: readonly Cue[], turns: readonly TrueTurn[]): SceneScore {
  const wordsIn = (cue: Cue): Span[] => words.slice(cue.firstWord, cue.lastWord + 1);
  const speakers = [...new Set(turns.map((turn) => turn.speaker))];
  const counts = [...Map.groupBy(cues, (cue) => cue.voice).values()].map((own) => {
    const truths = own.flatMap(wordsIn).map((word) => speakerOf(word, turns));
    return speakers.map((speaker) => truths.filter((truth) => truth === speaker).length);
  });
  const pairs = pairOptimally(
    counts.map((row) => row.map((gain, column) => ({ column, gain })).filter(({ gain }) => gain > 0)),
  );
  return {
    lines: cues.length,
    pureLines: cues.filter((cue) => holdsOneSpeaker(wordsIn(cue), turns)).length,
    words: words.length,
    rightWords: [...pairs].reduce((sum, [speaker, voice]) => sum + (counts[voice]?.[speaker] ?? 0), 0),
    sentences: turns.reduce((sum, { text }) => sum + 1 + splitWords(text).slice(0, -1).filter(endsSentence).length, 0),
    voices: counts.length,
    speakers: speakers.length,
  };
}
