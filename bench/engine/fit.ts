/** Fits the weights in core/hearing/fitted/. Give it the tuning parts only. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinAcoustics, unpackCosts } from '../../core/hearing/acoustics.ts';
import { measureBands } from '../../core/hearing/bands.ts';
import { type AnchorSource, type Boundary, listBoundaries } from '../../core/hearing/boundaries.ts';
import { confidenceFeatures } from '../../core/hearing/confidence.ts';
import { anchorsOf } from '../../core/hearing/hear-window.ts';
import { type Hypothesis, rankHypotheses } from '../../core/hearing/hypothesis.ts';
import { softmax } from '../../core/hearing/linear.ts';
import { wordingFeatures } from '../../core/hearing/weigh-wording.ts';
import { diffWords } from '../../core/review/diff.ts';
import { textOf } from '../../core/transcript.ts';
import { rewrite } from '../corpus/build.ts';
import { seeded } from '../corpus/random.ts';
import type { Observation, ObservedWindow } from './observe.ts';
import { type Choice, fitWeights, yesOrNo } from './regression.ts';
import { mark, spokenWords } from './score.ts';

/** People marking boundaries agree to about this. */
const MARKING_ERROR_MS = 8;
/** Chosen by leaving out one tuning speaker at a time. */
const RIDGE = { boundaries: 10, confidence: 1, wording: 1 };

const bySource = (weightsFor: (source: AnchorSource) => object): Record<AnchorSource, object> => ({
  aligner: weightsFor('aligner'),
  attention: weightsFor('attention'),
});

export const FITS = {
  boundaries: (seen: Observation[]) =>
    bySource((source) => {
      // The aligner's anchors are the same whichever Whisper wrote the text.
      const takes = seen.filter(({ model }) => source === 'attention' || model === seen.at(-1)?.model);
      const choices = takes.flatMap((take) => boundaryChoices(take, source));
      const weightsOf = (kind: Boundary['kind']): number[] =>
        fitWeights(
          choices.filter((choice) => choice.kind === kind),
          RIDGE.boundaries,
        );
      return { joint: weightsOf('joint'), onset: weightsOf('onset'), offset: weightsOf('offset') };
    }),
  confidence: (seen: Observation[]) =>
    bySource((source) =>
      fitWeights(
        seen.flatMap((take) => confidenceChoices(take, source)),
        RIDGE.confidence,
      ),
    ),
  wording: (seen: Observation[]) => {
    const vocabulary = seen.flatMap(({ answer }) => (answer.language === 'en' ? spokenWords(answer) : []));
    return fitWeights(
      seen.flatMap((take) => wordingChoices(take, vocabulary)),
      RIDGE.wording,
    );
  },
} satisfies Record<string, (seen: Observation[]) => object>;

export function saveFit(name: keyof typeof FITS, seen: Observation[]): void {
  const path = join(import.meta.dirname, '../../core/hearing/fitted', `${name}.json`);
  writeFileSync(path, JSON.stringify(FITS[name](seen)));
}

type Judged = { window: ObservedWindow; all: Hypothesis[]; chosen: Hypothesis; spokenAt: (number | null)[] };

/** English takes also serve for the attention's weights, with the aligner left out. */
function judge({ answer, windows }: Observation, source: AnchorSource): Judged[] {
  const ranked = windows.flatMap((window) => {
    const scores =
      source === 'aligner' && window.acoustics ? unpackCosts(window.acoustics, 0, window.endMs - window.startMs) : null;
    const all = rankHypotheses(window.whisper.readings, scores);
    const [chosen] = all;
    return chosen?.reading.finished && (source === 'attention' || chosen.alignment) ? [{ window, all, chosen }] : [];
  });
  const { spokenAt } = mark(
    ranked.flatMap(({ chosen }) => chosen.words.map(({ text }) => text)),
    spokenWords(answer),
  );
  return ranked.map((one) => ({ ...one, spokenAt: spokenAt.splice(0, one.chosen.words.length) }));
}

function boundaryChoices(take: Observation, source: AnchorSource): (Choice & Boundary & { truthMs: number })[] {
  if (!take.answer.words) return [];
  return judge(take, source).flatMap(({ window, chosen, spokenAt }) => {
    const bands = measureBands(window.samples, 0, window.endMs - window.startMs);
    return [...listBoundaries(bands, anchorsOf(chosen, bands), source)].flatMap((boundary) => {
      const truth = take.answer.words?.[spokenAt[boundary.word] ?? -1];
      if (!truth || boundary.candidates.length === 0) return [];
      const truthMs = 1000 * truth[boundary.kind === 'offset' ? 'end' : 'start'] - window.startMs;
      const target = softmax(boundary.candidates.map(({ atMs }) => -(((atMs - truthMs) / MARKING_ERROR_MS) ** 2) / 2));
      return [{ ...boundary, truthMs, target, options: boundary.candidates.map(({ features }) => features) }];
    });
  });
}

function confidenceChoices(take: Observation, source: AnchorSource): Choice[] {
  if (source === 'attention' && take.answer.language === 'en') return [];
  return judge(take, source).flatMap(({ window, all, chosen, spokenAt }) =>
    confidenceFeatures(chosen, all, window.whisper.noSpeechLogProb).map((features, word) =>
      yesOrNo(features, spokenAt[word] !== null),
    ),
  );
}

/** One for each difference from the script. Yes when the script's wording is nearer to what was spoken. */
function wordingChoices({ answer, windows }: Observation, vocabulary: string[]): Choice[] {
  const scored = windows.flatMap(({ startMs, acoustics }) => (acoustics ? [{ startMs, acoustics }] : []));
  if (scored.length === 0 || answer.spoken === '') return [];
  const endMs = windows.at(-1)?.endMs ?? 0;
  const acoustics = joinAcoustics(endMs, scored);
  const words = windows.flatMap((window) => window.words);
  const texts = words.map(({ text }) => text);
  const errorsIn = (version: string[]): number => mark(version, spokenWords(answer)).errors;
  // Every take is set against rewritten lines, so that about half the differences are the actor's.
  const scripts = [1, 2].map((version) => rewrite(answer.spoken, vocabulary, seeded(`${answer.file}${version}`)));
  return scripts
    .flatMap((script) => diffWords(words, script))
    .flatMap(({ kind, firstWord, wordCount, scriptWords }) => {
      if (kind === 'same') return [];
      const own = words.slice(firstWord, firstWord + wordCount);
      const span = {
        startMs: own[0]?.startMs ?? words[firstWord - 1]?.endMs ?? 0,
        endMs: own.at(-1)?.endMs ?? words[firstWord]?.startMs ?? endMs,
      };
      const features = wordingFeatures(acoustics, span, textOf(own), scriptWords.join(' '));
      return features
        ? [yesOrNo(features, errorsIn(texts.toSpliced(firstWord, wordCount, ...scriptWords)) < errorsIn(texts))]
        : [];
    });
}
