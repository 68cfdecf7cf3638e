/** Marks a transcript against its answer. Wordclock and the peer go through the same code. */
import { mean, sum } from '../../core/hearing/linear.ts';
import { spellAlike } from '../../core/text/respell.ts';
import { splitWords, type Term, termsOf } from '../../core/text/terms.ts';
import type { Answer } from '../corpus/answers.ts';

/** In seconds. */
export type HeardWord = { text: string; start: number; end: number; confidence: number };

export type Marks = {
  terms: number;
  errors: number;
  /** For each heard word, the index of the spoken word that it is, or null if it is wrong. */
  spokenAt: (number | null)[];
};

/** Case, punctuation, contractions, numerals and compounds do not count as errors. */
export function mark(heard: readonly string[], spoken: readonly string[]): Marks {
  const [ours, theirs] = spellAlike(termsOf(heard), termsOf(spoken));
  const { errors, pairs } = editPath(ours, theirs);
  const spokenAt: (number | null | undefined)[] = heard.map(() => undefined);
  ours.forEach(({ word }, index) => {
    const twin = pairs.get(index)?.word;
    if (twin === undefined) spokenAt[word] = null;
    else if (spokenAt[word] === undefined) spokenAt[word] = twin;
  });
  return { terms: theirs.length, errors, spokenAt: spokenAt.map((at) => at ?? null) };
}

export const spokenWords = (answer: Answer): string[] =>
  answer.words?.map(({ word }) => word) ?? splitWords(answer.spoken);

/** Levenshtein distance, and the terms that it leaves unchanged. */
function editPath(from: readonly Term[], to: readonly Term[]): { errors: number; pairs: Map<number, Term> } {
  const width = to.length + 1;
  const table = new Uint32Array((from.length + 1) * width);
  const at = (i: number, j: number): number => table[i * width + j] ?? 0;
  const differ = (i: number, j: number): number => Number(from[i - 1]?.text !== to[j - 1]?.text);
  for (let i = 0; i <= from.length; i++) {
    for (let j = 0; j <= to.length; j++) {
      table[i * width + j] =
        i === 0 || j === 0 ? i + j : Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + differ(i, j));
    }
  }
  const pairs = new Map<number, Term>();
  for (let [i, j] = [from.length, to.length]; i > 0 && j > 0; ) {
    if (differ(i, j) === 0) pairs.set(--i, to[--j] as Term);
    else if (at(i, j) === at(i - 1, j) + 1) i--;
    else if (at(i, j) === at(i, j - 1) + 1) j--;
    else [i, j] = [i - 1, j - 1];
  }
  return { errors: at(from.length, to.length), pairs };
}

const DOUBTED_SHARE = 0.1;
const CALIBRATION_EDGES = [0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1.01];
const percent = (share: number): number => Math.round(share * 1000) / 10;

export function summarise(answers: readonly Answer[], heard: readonly HeardWord[][]): Record<string, number | string> {
  const takes = answers.map((answer, index) => {
    const words = heard[index] ?? [];
    const marks = mark(
      words.map(({ text }) => text),
      spokenWords(answer),
    );
    const judged = words.map((word, at) => ({
      ...word,
      isRight: marks.spokenAt[at] !== null,
      truth: answer.words?.[marks.spokenAt[at] ?? -1],
    }));
    return { ...marks, judged };
  });
  const terms = sum(takes.map((take) => take.terms));
  if (terms === 0) return { 'with text %': percent(mean(heard.map((words) => Number(words.length > 0)))) };

  const words = takes.flatMap((take) => take.judged).sort((a, b) => a.confidence - b.confidence);
  const [right, wrong] = [words.filter((word) => word.isRight), words.filter((word) => !word.isRight)];
  const confidenceOf = (some: typeof words): number => mean(some.map((word) => word.confidence));
  const bins = Map.groupBy(words, (word) => CALIBRATION_EDGES.findLastIndex((edge) => edge <= word.confidence));
  const startErrors = words.flatMap(({ start, truth }) => (truth ? [1000 * Math.abs(start - truth.start)] : []));
  const endErrors = words.flatMap(({ end, truth }) => (truth ? [1000 * Math.abs(end - truth.end)] : []));
  return {
    'WER %': percent(sum(takes.map((take) => take.errors)) / terms),
    'no text %': percent(mean(heard.map((some) => Number(some.length === 0)))),
    'wrong words': wrong.length,
    'found %': percent(
      words.slice(0, Math.round(words.length * DOUBTED_SHARE)).filter((word) => !word.isRight).length /
        Math.max(1, wrong.length),
    ),
    'confidence right/wrong': `${confidenceOf(right).toFixed(2)}/${confidenceOf(wrong).toFixed(2)}`,
    'calibration error %': percent(
      sum([...bins.values()].map((bin) => Math.abs(sum(bin.map((word) => word.confidence - Number(word.isRight)))))) /
        words.length,
    ),
    ...(startErrors.length > 0 && {
      'start ms': Math.round(mean(startErrors) * 10) / 10,
      'within 50 ms %': percent(mean(startErrors.map((error) => Number(error <= 50)))),
      'end ms': Math.round(mean(endErrors) * 10) / 10,
    }),
  };
}
