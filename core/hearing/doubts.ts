/** Finds where the sound and the words disagree. */
import { overlaps, type SoundDoubt, type Span } from '../transcript.ts';
import { FRAME_MS, type LetterCosts } from './acoustics.ts';
import { type Bands, soundTicks, TICK_MS } from './bands.ts';
import { alignSpellings } from './ctc.ts';
import type { Hypothesis } from './hypothesis.ts';

/** Fewer stray letters than this are a breath, or the aligner's own spelling of a neighbouring word. */
const STRAY_LETTERS = 5;
/** Fewer will do where a pause parts them from every word: there they are a short word that Whisper skipped. */
const LONE = { letters: 3, pauseMs: 200 };
/** Stray letters further apart than this are separate sounds. */
const STRAY_GAP_MS = 400;
/** Without the aligner, sound between words must last this long: a shorter one may be a breath or a held vowel. */
const UNEXPLAINED_SOUND_MS = 600;
/** The aligner often swallows "the" or "and". Among other words, fewer unheard letters only lower confidence. */
const UNHEARD_LETTERS = 6;
/** The captions and subtitlers' credits that Whisper invents have no more different words than this. */
const INVENTED_WORDS = 6;
/** The fastest speakers manage about 25 letters a second. */
const IMPOSSIBLE_LETTERS_PER_SECOND = 35;

export function findDoubts(chosen: Hypothesis, words: readonly Span[], bands: Bands): SoundDoubt[] {
  const letters = chosen.spellings.join('').length;
  if (
    words.length > 0 &&
    (!chosen.reading.finished || letters > (IMPOSSIBLE_LETTERS_PER_SECOND * (bands.endMs - bands.startMs)) / 1000)
  ) {
    return [{ reason: 'loop', startMs: bands.startMs, endMs: bands.endMs }];
  }
  const unexplained = chosen.alignment ? strayRuns(chosen.alignment.strayMs, words) : loudGaps(words, bands);
  return [
    ...unheardRuns(chosen, words).map((span): SoundDoubt => ({ ...span, reason: 'word-without-sound' })),
    ...unexplained.map((span): SoundDoubt => ({ ...span, reason: 'sound-without-words' })),
  ].sort((a, b) => a.startMs - b.startMs);
}

/** Whisper's text was judged invented, or there was none. If that may be wrong, it must not pass in silence. */
export function doubtWordless(dropped: Hypothesis, scores: LetterCosts | null, bands: Bands): SoundDoubt[] {
  const isSentence = new Set(dropped.spellings).size > INVENTED_WORDS;
  const spans = scores ? strayRuns(alignSpellings(scores, [])?.strayMs ?? [], []) : isSentence ? [bands] : [];
  return spans.map(({ startMs, endMs }) => ({ reason: 'sound-without-words', startMs, endMs }));
}

function unheardRuns({ alignment, spellings }: Hypothesis, words: readonly Span[]): Span[] {
  const runs: (Span & { letters: number; last: number })[] = [];
  words.forEach(({ startMs, endMs }, index) => {
    if (alignment?.words[index]?.lettersHeard !== 0) return;
    const [letters, run] = [spellings[index]?.length ?? 0, runs.at(-1)];
    if (run?.last === index - 1) Object.assign(run, { endMs, letters: run.letters + letters, last: index });
    else runs.push({ startMs, endMs, letters, last: index });
  });
  return runs
    .filter((run) => run.letters >= Math.min(UNHEARD_LETTERS, spellings.join('').length))
    .map(({ startMs, endMs }) => ({ startMs, endMs }));
}

function strayRuns(strayMs: readonly number[], words: readonly Span[]): Span[] {
  const runs: number[][] = [];
  for (const atMs of strayMs) {
    const run = runs.at(-1);
    if (run && atMs - (run.at(-1) ?? 0) <= STRAY_GAP_MS) run.push(atMs);
    else runs.push([atMs]);
  }
  return runs.flatMap((run) => {
    const span = { startMs: run[0] ?? 0, endMs: (run.at(-1) ?? 0) + FRAME_MS };
    const around = { startMs: span.startMs - LONE.pauseMs, endMs: span.endMs + LONE.pauseMs };
    const isLone = words.length > 0 && !words.some((word) => overlaps(word, around));
    return run.length >= (isLone ? LONE.letters : STRAY_LETTERS) ? [span] : [];
  });
}

function loudGaps(words: readonly Span[], bands: Bands): Span[] {
  if (words.length === 0) return [];
  const gaps = [...words, { startMs: bands.endMs }].map((next, index) => ({
    startMs: words[index - 1]?.endMs ?? bands.startMs,
    endMs: next.startMs,
  }));
  return gaps.flatMap((gap) => {
    const loud = soundTicks(bands, gap);
    return loud.length * TICK_MS < UNEXPLAINED_SOUND_MS
      ? []
      : [{ startMs: loud[0] ?? 0, endMs: (loud.at(-1) ?? 0) + TICK_MS }];
  });
}
