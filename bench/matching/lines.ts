import type { Line } from '../../core/line.ts';
import { assignScope } from '../../core/matching/assign.ts';
import { scoreTake } from '../../core/matching/score.ts';
import { wordingOf } from '../../core/matching/wording.ts';
import { flagTake } from '../../core/review/flags.ts';
import { needsListening } from '../../core/review/severity.ts';
import { DEFAULT_SETTINGS } from '../../core/settings.ts';
import type { Take } from '../../core/take.ts';
import { splitWords } from '../../core/text/terms.ts';
import { textOf } from '../../core/transcript.ts';
import { seeded } from '../corpus/random.ts';
import { percent } from './percent.ts';

/** A take with its answers. */
export type Answered = { take: Take; line: Line; spoken: string; acoustics: () => Uint8Array | null };

type Scope = { takes: readonly Answered[]; lines: readonly Line[] };

const whole = (takes: readonly Answered[]): Scope => ({ takes, lines: takes.map(({ line }) => line) });

/** A fifth of the takes have no line, and another fifth of the lines have no take. */
const withGaps = ({ takes, lines }: Scope): Scope => ({
  takes: takes.filter((_, index) => index % 5 !== 1),
  lines: lines.filter((_, index) => index % 5 !== 2),
});

function rowOf(scopes: readonly Scope[]): Record<string, string | number> {
  const counts = { matchable: 0, right: 0, wrong: 0, sameWords: 0, silent: 0, ms: 0 };
  for (const { takes, lines } of scopes) {
    const startMs = performance.now();
    const scored = takes.map(({ take: { id, file, words } }) => {
      const text = textOf(words);
      return { id, file, text, candidates: scoreTake(text, lines) };
    });
    const matches = assignScope(scored, lines, DEFAULT_SETTINGS);
    counts.ms += performance.now() - startMs;
    for (const { take, line: truth, acoustics } of takes) {
      const match = matches.get(take.id);
      if (lines.includes(truth)) counts.matchable++;
      const line = lines.find(({ key }) => key === match?.lineKey);
      if (match?.state !== 'auto' || !line) continue;
      if (line === truth) {
        counts.right++;
        continue;
      }
      const { minConfidence } = DEFAULT_SETTINGS;
      const flags = flagTake({ words: take.words, span: take, line, match, doubts: [], acoustics, minConfidence });
      counts.wrong++;
      if (flags.length === 0) counts.sameWords++;
      else if (!flags.some(needsListening)) counts.silent++;
      console.log(`Wrong: "${textOf(take.words)}" went to "${line.text}", not "${truth.text}".`);
    }
  }
  return {
    automatic: percent(counts.right, counts.matchable),
    wrong: counts.wrong,
    'of those, word for word': counts.sameWords,
    'others not queued': counts.silent,
    ms: Math.round(counts.ms),
  };
}

const HAYSTACK = { takes: 500, lines: 5000 };

/** The first 500 takes with distinct lines, as spoken, among filler made of the same words and lengths. */
function amongFiller(answered: readonly Answered[]): Scope {
  const distinct = new Map(answered.map((one) => [wordingOf(one.spoken).letters.join(), one]));
  const takes = [...distinct.values()]
    .slice(0, HAYSTACK.takes)
    .map((one) => ({ ...one, line: { ...one.line, text: one.spoken } }));
  const random = seeded(1);
  const vocabulary = answered.flatMap(({ spoken }) => splitWords(spoken));
  const lines = takes.map(({ line }) => line);
  for (let model = 0; lines.length < HAYSTACK.lines; model++) {
    const { line } = takes[model % takes.length] ?? {};
    if (!line) break;
    const text = splitWords(line.text)
      .map(() => vocabulary[Math.floor(random() * vocabulary.length)])
      .join(' ');
    if (!distinct.has(wordingOf(text).letters.join()))
      lines.push({ ...line, key: -1 - model, id: `filler ${model}`, label: null, text });
  }
  return { takes, lines };
}

/** The project as it was built, then the same transcripts in arrangements that invite a wrong match. */
export function measureLines(answered: readonly Answered[]): void {
  const built = [...Map.groupBy(answered, ({ line }) => line.scope).values()].map(whole);
  const alphabetical = answered.toSorted((a, b) => a.spoken.localeCompare(b.spoken));
  const alike = [...Map.groupBy(alphabetical, (_, index) => Math.floor(index / 10)).values()].map(whole);
  console.table({
    'as built': rowOf(built),
    'with gaps': rowOf(built.map(withGaps)),
    'no scopes': rowOf([whole(answered)]),
    'no scopes, with gaps': rowOf([withGaps(whole(answered))]),
    'scopes of lines that start alike': rowOf(alike),
    'those, with gaps': rowOf(alike.map(withGaps)),
    'among 5,000 lines, none rewritten': rowOf([amongFiller(answered)]),
  });
}
