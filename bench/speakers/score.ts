import type { Cue } from '../../core/cue.ts';
import { pairOptimally } from '../../core/matching/pairing.ts';
import { endsSentence } from '../../core/text/punctuation.ts';
import { splitWords } from '../../core/text/terms.ts';
import type { Span } from '../../core/transcript.ts';
import { mark } from '../engine/score.ts';
import type { TrueTurn } from './scenes.ts';

/** The speaker of the turn that a word overlaps most, or lies nearest to. */
function speakerOf(word: Span, turns: readonly TrueTurn[]): string | undefined {
  const overlapOf = ({ start, end }: TrueTurn): number =>
    Math.min(word.endMs, 1000 * end) - Math.max(word.startMs, 1000 * start);
  return turns.toSorted((a, b) => overlapOf(b) - overlapOf(a))[0]?.speaker;
}

type Spoken = Span & { text: string };
export type Purity = Record<'lines' | 'pureByTime' | 'pureByText', number>;

/**
 * Counts the lines that hold one speaker, two ways. Labelled turns never overlap although people do, so the second
 * asks whom the labelled text gives each word to, and goes by time only for a word that was misheard.
 */
export function purityOf(lines: readonly (readonly Spoken[])[], turns: readonly TrueTurn[]): Purity {
  const words = lines.flat();
  const labelled = turns.flatMap(({ text, speaker }) => splitWords(text).map((word) => ({ text: word, speaker })));
  const textsOf = (some: readonly { text: string }[]): string[] => some.map(({ text }) => text);
  const { spokenAt } = mark(textsOf(words), textsOf(labelled));
  const byText = new Map(words.map((word, at) => [word, labelled[spokenAt[at] ?? -1]?.speaker]));
  const countPure = (whose: (word: Spoken) => string | undefined): number =>
    lines.filter((line) => new Set(line.map(whose)).size === 1).length;
  return {
    lines: lines.length,
    pureByTime: countPure((word) => speakerOf(word, turns)),
    pureByText: countPure((word) => byText.get(word) ?? speakerOf(word, turns)),
  };
}

export type SceneScore = Purity & Record<'words' | 'rightWords' | 'sentences' | 'voices' | 'speakers', number>;

/** Voices are paired with speakers one to one, so the words of a voice too many all count as wrong. */
export function scoreScene(words: readonly Spoken[], cues: readonly Cue[], turns: readonly TrueTurn[]): SceneScore {
  const wordsIn = (cue: Cue): Spoken[] => words.slice(cue.firstWord, cue.lastWord + 1);
  const speakers = [...new Set(turns.map((turn) => turn.speaker))];
  const counts = [...Map.groupBy(cues, (cue) => cue.voice).values()].map((own) => {
    const truths = own.flatMap(wordsIn).map((word) => speakerOf(word, turns));
    return speakers.map((speaker) => truths.filter((truth) => truth === speaker).length);
  });
  const pairs = pairOptimally(
    counts.map((row) => row.map((gain, column) => ({ column, gain })).filter(({ gain }) => gain > 0)),
  );
  return {
    ...purityOf(cues.map(wordsIn), turns),
    words: words.length,
    rightWords: [...pairs].reduce((sum, [speaker, voice]) => sum + (counts[voice]?.[speaker] ?? 0), 0),
    sentences: turns.reduce((sum, { text }) => sum + 1 + splitWords(text).slice(0, -1).filter(endsSentence).length, 0),
    voices: counts.length,
    speakers: speakers.length,
  };
}
