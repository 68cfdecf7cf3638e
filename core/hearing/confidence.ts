/** The chance that each word is right: a logistic model of what Whisper and the aligner each make of it. */
import { termsOf } from '../text/terms.ts';
import WEIGHTS from './fitted/confidence.json' with { type: 'json' };
import { type Hypothesis, misfitPerLetter } from './hypothesis.ts';
import { dot, logistic, mean, softmax, sum } from './linear.ts';

/** A rival reading's word is looked for this many words either side of the same place. */
const RIVAL_REACH = 3;
/** The aligner's fit to this many words either side tells how far it can be trusted on one. */
const NEARBY_WORDS = 3;
/** Gaps between words' letters are counted in the usual one, up to a full pause. */
const GAP_MS = { usual: 60, longest: 600 };

export function confidencesOf(chosen: Hypothesis, all: readonly Hypothesis[], noSpeechLogProb: number): number[] {
  const weights = WEIGHTS[chosen.alignment ? 'aligner' : 'attention'];
  return confidenceFeatures(chosen, all, noSpeechLogProb).map((features) => logistic(dot(weights, features)));
}

export function confidenceFeatures(
  chosen: Hypothesis,
  all: readonly Hypothesis[],
  noSpeechLogProb: number,
): number[][] {
  const { reading, words, spellings, alignment } = chosen;
  const costs = words.map((word) =>
    word.pieces.flatMap((piece) => reading.pieces[piece]?.logProbs ?? []).map((logProb) => -logProb),
  );
  const surprises = costs.map((own) => Math.log1p(sum(own)));
  const dissents = dissentOf(chosen, all);
  const misfits = alignment?.words.map(({ misfit }) => Math.log1p(Math.max(0, misfit))) ?? [];
  const letterMisfits =
    alignment?.words.map(({ misfit }, index) => Math.log1p(Math.max(0, misfit) / (spellings[index]?.length || 1))) ??
    [];
  const around = (values: number[], index: number): number => Math.max(values[index - 1] ?? 0, values[index + 1] ?? 0);
  const [meanSurprise, meanMisfit] = [mean(surprises), mean(misfits)];
  const wholeMisfit = Math.log1p(misfitPerLetter(chosen));
  return words.map((word, index) => {
    const surprise = surprises[index] ?? 0;
    const letters = spellings[index]?.length ?? 0;
    const following = reading.pieces[(word.pieces.at(-1) ?? 0) + 1]?.logProbs[0] ?? 0;
    const opensClause = Number(/[.!?,]$/.test(words[index - 1]?.text ?? '.'));
    const whisper = [
      1,
      surprise,
      // Tells 0.99 from 0.999, which the line above barely does.
      Math.log(surprise + 0.01),
      Math.log(costs[index]?.length || 1),
      Math.log1p(letters),
      dissents[index] ?? 0,
      Math.sqrt(dissents[index] ?? 0),
      around(surprises, index),
      meanSurprise,
      1 / words.length,
      Math.exp(noSpeechLogProb),
      // A clause's first token is often unsure only of its case. Doubt later in the word, or just after it, means more.
      Number(index === 0),
      opensClause * Math.log(surprise + 0.01),
      Math.log1p(sum(costs[index]?.slice(1) ?? [])),
      Math.log(0.01 - following),
    ];
    const aligned = alignment?.words[index];
    if (!aligned) return whisper;
    const misfit = misfits[index] ?? 0;
    const gapMs = aligned.firstMs - (alignment?.words[index - 1]?.lastMs ?? Number.NEGATIVE_INFINITY);
    return [
      ...whisper,
      misfit,
      misfit * surprise,
      Math.min(1, misfit),
      letterMisfits[index] ?? 0,
      Math.log1p(aligned.blur / (letters || 1)),
      around(misfits, index),
      meanMisfit,
      wholeMisfit,
      mean(neighboursOf(letterMisfits, index)),
      Math.log1p(Math.min(GAP_MS.longest, gapMs) / GAP_MS.usual),
      // Whisper grows surer of a word each time that it repeats it.
      Number([spellings[index - 1], spellings[index + 1]].includes(spellings[index])),
    ];
  });
}

const neighboursOf = (values: number[], index: number): number[] => [
  ...values.slice(Math.max(0, index - NEARBY_WORDS), index),
  ...values.slice(index + 1, index + 1 + NEARBY_WORDS),
];

/** For each word, the share of the readings, by weight, that lack it. Case and punctuation do not count. */
function dissentOf(chosen: Hypothesis, all: readonly Hypothesis[]): number[] {
  const keysOf = ({ words }: Hypothesis): string[] =>
    words.map(({ text }) =>
      termsOf([text])
        .map((term) => term.text)
        .join(' '),
    );
  const shares = softmax(all.map(({ score }) => score));
  const rivals = all.map(keysOf);
  return keysOf(chosen).map((key, index) =>
    sum(
      rivals.map((keys, rival) =>
        keys.slice(Math.max(0, index - RIVAL_REACH), index + RIVAL_REACH + 1).includes(key) ? 0 : (shares[rival] ?? 0),
      ),
    ),
  );
}
