import type { Check } from './check.ts';
import { peel, type SaidWord } from './lexicon.ts';
import { isSpoken } from './pieces.ts';

/** A word that a lexicon entry may put right. */
export type Need = { word: string; reasons: ('misheard' | 'stress' | 'guessed')[]; lines: string[] };

export type Sighting = {
  line: string;
  words: readonly SaidWord[];
  guessed: readonly number[];
  checks: readonly Check[];
};

/** One take's slip is chance. A fault that most takes of a word share comes from its pronunciation. Worst first. */
export function wordsInNeed(sightings: readonly Sighting[]): Need[] {
  const uses = sightings.flatMap(({ line, words, guessed, checks }) =>
    words.map(({ text }, at) => ({
      word: peel(text).bare,
      line,
      takes: checks.length,
      misheard: checks.filter(({ missed }) => missed.includes(at)).length,
      stress: checks.filter(({ stress }) => stress?.misplaced.includes(at)).length,
      isGuessed: guessed.includes(at),
    })),
  );
  const byWord = Map.groupBy(
    uses.filter(({ word }) => isSpoken(word)),
    ({ word }) => word.toLowerCase(),
  );
  return [...byWord.values()]
    .map((all): Need => {
      const total = (name: 'takes' | 'misheard' | 'stress'): number => all.reduce((sum, use) => sum + use[name], 0);
      const reasons: Need['reasons'] = (['misheard', 'stress'] as const).filter(
        (name) => total(name) > Math.max(1, total('takes') / 2),
      );
      if (all.some((use) => use.isGuessed)) reasons.push('guessed');
      return { word: all[0]?.word ?? '', reasons, lines: [...new Set(all.map((use) => use.line))] };
    })
    .filter(({ reasons }) => reasons.length > 0)
    .sort((a, b) => b.reasons.length - a.reasons.length || b.lines.length - a.lines.length);
}

const REASONS = {
  misheard: 'misheard in most takes',
  stress: 'stressed elsewhere in most takes',
  guessed: 'in no dictionary',
};

export const describeNeed = ({ reasons }: Need): string => reasons.map((reason) => REASONS[reason]).join(', ');
