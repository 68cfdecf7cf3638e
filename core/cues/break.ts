import type { Cue, Turn } from '../cue.ts';
import type { Word } from '../transcript.ts';
import { breakQuality, isSentenceBreak, partsArticleFromNoun } from './grammar.ts';
import { charactersIn, LONGEST_CUE_MS, MOST_CHARACTERS, SHORTEST_CUE_MS, spokenMs } from './limits.ts';
import { voicesOfWords } from './voices.ts';

const MONOLOGUE_PAUSE_MS = 600;
const MONOLOGUE_MOST_WORDS = 10;
/** A cutscene's line appears whole, so words after a longer pause would be given away early. */
const CUTSCENE_PAUSE_MS = 1200;
/** A shorter silence is a consonant's closure or the aligner's rounding, not a pause. */
const SHORTEST_PAUSE_MS = 50;
/** From this length a pause is as good a place to break as a comma is. */
const CLEAR_PAUSE_MS = 400;

/** Words from `from` up to, but not including, `to`. */
type Run = { from: number; to: number };
/** The place before word `at`. */
type Gap = { at: number; before: Word; after: Word; pauseMs: number };

function gapsIn(words: readonly Word[], { from, to }: Run): Gap[] {
  const gaps: Gap[] = [];
  for (let at = from + 1; at < to; at++) {
    const [before, after] = [words[at - 1], words[at]];
    if (before && after) gaps.push({ at, before, after, pauseMs: after.startMs - before.endMs });
  }
  return gaps;
}

function runsBetween(words: readonly Word[], isBreak: (gap: Gap) => boolean): Run[] {
  const ends = gapsIn(words, { from: 0, to: words.length }).flatMap((gap) => (isBreak(gap) ? gap.at : []));
  return [...ends, words.length].map((to, index) => ({ from: ends[index - 1] ?? 0, to }));
}

/** Halves each run, and each half, wherever `cutOf` says. A stack, since uneven cuts can nest as deep as the take is long. */
function splitAll(runs: Run[], cutOf: (run: Run) => number | undefined): Run[] {
  const done: Run[] = [];
  const pending = runs.toReversed();
  for (let run = pending.pop(); run; run = pending.pop()) {
    const at = cutOf(run);
    if (at === undefined) done.push(run);
    else pending.push({ from: at, to: run.to }, { from: run.from, to: at });
  }
  return done;
}

function bestGap(gaps: readonly Gap[], meritOf: (gap: Gap) => number): number | undefined {
  const merits = gaps.map(meritOf);
  return gaps[merits.indexOf(merits.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY))]?.at;
}

/** From 0 in the middle of the run to 1 at its ends. */
const imbalanceOf = ({ at }: Gap, { from, to }: Run): number => Math.abs((2 * (at - from)) / (to - from) - 1);

function mostReadableCut(gaps: readonly Gap[], run: Run): number | undefined {
  const allowed = gaps.filter((gap) => !partsArticleFromNoun(gap.before));
  return bestGap(allowed.length > 0 ? allowed : gaps, (gap) => {
    const pause = gap.pauseMs < SHORTEST_PAUSE_MS ? 0 : Math.min(1, gap.pauseMs / CLEAR_PAUSE_MS);
    return breakQuality(gap.before, gap.after) + 0.7 * pause - 2 * imbalanceOf(gap, run) ** 2;
  });
}

function breakMonologue(words: readonly Word[]): Run[] {
  const runs = runsBetween(words, (gap) => gap.pauseMs >= MONOLOGUE_PAUSE_MS);
  return splitAll(runs, (run) => {
    if (run.to - run.from <= MONOLOGUE_MOST_WORDS) return undefined;
    const gaps = gapsIn(words, run);
    const pauses = gaps.filter((gap) => gap.pauseMs >= SHORTEST_PAUSE_MS && !partsArticleFromNoun(gap.before));
    // Pauses are whole milliseconds and imbalance is under 1, so balance only decides between equal pauses.
    return bestGap(pauses, (gap) => gap.pauseMs - imbalanceOf(gap, run)) ?? mostReadableCut(gaps, run);
  });
}

function breakCutscene(words: readonly Word[], voices: readonly (number | null)[]): Run[] {
  const fits = ({ from, to }: Run): boolean => {
    const shown = words.slice(from, to);
    return spokenMs(shown) <= LONGEST_CUE_MS && charactersIn(shown) <= MOST_CHARACTERS;
  };
  const sentences = runsBetween(
    words,
    ({ at, before, after, pauseMs }) =>
      voices[at] !== voices[at - 1] ||
      isSentenceBreak(before, after) ||
      (pauseMs >= CUTSCENE_PAUSE_MS && !partsArticleFromNoun(before)),
  );
  const runs: Run[] = [];
  for (const run of splitAll(sentences, (part) =>
    fits(part) ? undefined : mostReadableCut(gapsIn(words, part), part),
  )) {
    const last = runs.at(-1);
    // A line that would only flash joins the next, but only when the audio has shown that one voice says both.
    const isFlash = last && (words[run.from]?.startMs ?? 0) - (words[last.from]?.startMs ?? 0) < SHORTEST_CUE_MS;
    const isOneVoice = last && voices[run.from] !== null && voices[run.from] === voices[last.from];
    if (isFlash && isOneVoice && fits({ from: last.from, to: run.to })) last.to = run.to;
    else runs.push(run);
  }
  return runs;
}

/** Breaks a take's words into on-screen lines. A monologue has one voice, so its turns are not looked at. */
export function breakIntoCues(kind: 'cutscene' | 'monologue', words: readonly Word[], turns: readonly Turn[]): Cue[] {
  if (words.length === 0) return [];
  const voices = voicesOfWords(words, kind === 'cutscene' ? turns : []);
  const runs = kind === 'cutscene' ? breakCutscene(words, voices) : breakMonologue(words);
  return runs.map(({ from, to }) => ({ firstWord: from, lastWord: to - 1, voice: voices[from] ?? null }));
}
