import pLimit from 'p-limit';
import { joinAcoustics, sliceAcoustics } from '../core/hearing/acoustics.ts';
import { SAMPLES_PER_MS } from '../core/hearing/bands.ts';
import { type Heard, hearWindow } from '../core/hearing/hear-window.ts';
import {
  addVotes,
  ballotOf,
  chooseLanguage,
  type LanguageVotes,
  leaderOf,
  OPENING_VOTES,
  tellingLanguage,
  totalOf,
  withBallots,
} from '../core/hearing/language.ts';
import { sum } from '../core/hearing/linear.ts';
import { type WhisperResult, withOpeningCapital } from '../core/hearing/reading.ts';
import { cutWindows, halveWindow } from '../core/hearing/windows.ts';
import { shifted } from '../core/regions/region.ts';
import { overlaps, type Span, type Transcript } from '../core/transcript.ts';
import type { Listeners } from './listeners.ts';

export type HeardWindow = Heard & { window: Span; whisper: WhisperResult; acoustics: Uint8Array | null };

/** Seconds of votes after which a project's language is taken as known. */
const SETTLED_VOTES = 15;
/** A stored transcript votes like a clear bark. */
const KNOWN_TAKE_VOTES = 3;
/** Halves of a shorter window are too short to be heard better. */
const SHORTEST_REDO_MS = 2000;
/** Enough to part a slate and several reads that Whisper merged into one. */
const MOST_HALVINGS = 3;
/** A shorter doubt is one word, which another hearing seldom changes. */
const LEAST_DOUBT_MS = 350;

/** Hears takes, window by window, and learns the project's language as it goes. */
export class Transcriber {
  readonly #listeners: Listeners;
  readonly #language: string | null;
  readonly #probing = new Set<Promise<unknown>>();
  #votes: LanguageVotes;

  constructor(listeners: Listeners, language: string | null, knownLanguages: readonly string[]) {
    this.#listeners = listeners;
    this.#language = language;
    this.#votes = withBallots(
      OPENING_VOTES,
      knownLanguages.map((code) => [code, KNOWN_TAKE_VOTES]),
    );
  }

  async transcribe(samples: Float32Array, onProgress?: (share: number) => void): Promise<Transcript> {
    const { language, parts } = await this.hearWindows(samples, onProgress);
    const scored = parts.flatMap(({ window, acoustics }) =>
      acoustics ? [{ startMs: window.startMs, acoustics }] : [],
    );
    return {
      words: withOpeningCapital(
        parts.flatMap((part) => part.words),
        language,
      ),
      doubts: parts.flatMap((part) => part.doubts),
      language,
      device: this.#listeners.device,
      acoustics: scored.length > 0 ? joinAcoustics(samples.length / SAMPLES_PER_MS, scored) : null,
    };
  }

  /** The windows that a transcript is made of, each with what the models gave for it. */
  async hearWindows(
    samples: Float32Array,
    onProgress?: (share: number) => void,
  ): Promise<{ language: string; parts: HeardWindow[] }> {
    const windows = cutWindows(samples);
    const { language, probes } = this.#language
      ? { language: this.#language, probes: [] }
      : await this.#detect(samples, windows);
    // Only a few windows are under way at once, so an hour's take neither fills memory nor holds up the barks.
    const limit = pLimit(this.#listeners.atOnce + 1);
    let done = 0;
    const heard = await limit
      .map(windows, async (window) => {
        const first = probes.find((probe) => probe.window === window) ?? (await this.#hear(samples, window, language));
        const parts = await this.#redoIfDoubtful(samples, first, language, MOST_HALVINGS);
        if (++done < windows.length) onProgress?.(done / windows.length);
        return parts;
      })
      .finally(() => {
        limit.clearQueue();
        // After a failure, windows that are still under way have no progress to tell.
        done = windows.length;
      });
    return { language, parts: heard.flat() };
  }

  /** Hears the longest windows in the project's language. That is nearly always right, and then costs nothing. */
  async #detect(samples: Float32Array, windows: Span[]): Promise<{ language: string; probes: HeardWindow[] }> {
    const guess = leaderOf(this.#votes);
    const longest = windows.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, 2);
    const probing = Promise.all(longest.map((window) => this.#hear(samples, window, guess))).then((probes) => {
      const votes = votesOf(probes);
      this.#votes = withBallots(this.#votes, ballotOf(votes));
      return { probes, votes };
    });
    this.#probing.add(probing);
    const { probes, votes } = await probing.finally(() => this.#probing.delete(probing));
    while (!tellingLanguage(votes) && totalOf(this.#votes) < SETTLED_VOTES && this.#probing.size > 0) {
      await Promise.race(this.#probing).catch(() => undefined);
    }
    const language = chooseLanguage(votes, this.#votes);
    return { language, probes: language === guess ? probes : [] };
  }

  /** A part of a window that was heard `within` keeps its share of the aligner's scores. */
  async #hear(samples: Float32Array, window: Span, language: string, within?: HeardWindow): Promise<HeardWindow> {
    const part = samples.subarray(window.startMs * SAMPLES_PER_MS, window.endMs * SAMPLES_PER_MS);
    const known = within && acousticsIn(within, window);
    const [whisper, acoustics = null] = await Promise.all([
      this.#listeners.whisper(part, language),
      known ?? (language === 'en' ? this.#listeners.aligner?.(part) : null),
    ]);
    return { ...hearWindow(window, part, whisper, acoustics), window, whisper, acoustics };
  }

  /** Loops and skipped sentences seldom survive a shorter window. The halves are kept only if they do better. */
  async #redoIfDoubtful(
    samples: Float32Array,
    whole: HeardWindow,
    language: string,
    halvings: number,
  ): Promise<HeardWindow[]> {
    if (halvings === 0 || doubtedMs([whole]) < LEAST_DOUBT_MS || lengthOf(whole.window) < SHORTEST_REDO_MS)
      return [whole];
    const halves = await Promise.all(
      halveWindow(samples, whole.window).map(
        async (half) =>
          undoubtedPart(whole, half) ??
          this.#redoIfDoubtful(samples, await this.#hear(samples, half, language, whole), language, halvings - 1),
      ),
    );
    return doubtedMs(halves.flat()) < doubtedMs([whole]) ? halves.flat() : [whole];
  }
}

const lengthOf = (span: Span): number => span.endMs - span.startMs;

const doubtedMs = (parts: HeardWindow[]): number => sum(parts.flatMap((part) => part.doubts.map(lengthOf)));

const acousticsIn = ({ acoustics, window }: HeardWindow, part: Span): Uint8Array | null =>
  acoustics && sliceAcoustics(acoustics, shifted(part, -window.startMs));

/** A part whose words stand as they were heard, and need no second hearing. Only the aligner can vouch for that. */
function undoubtedPart(whole: HeardWindow, part: Span): HeardWindow[] | null {
  const isTouching = (span: Span): boolean => overlaps(span, part);
  const [words, acoustics] = [whole.words.filter(isTouching), acousticsIn(whole, part)];
  const isCutThrough = words.some((word) => word.startMs < part.startMs || word.endMs > part.endMs);
  if (!acoustics || words.length === 0 || isCutThrough || whole.doubts.some(isTouching)) return null;
  // Whisper's readings are of the whole, and say nothing of a part alone.
  return [{ ...whole, window: part, words, doubts: [], acoustics, whisper: { ...whole.whisper, readings: [] } }];
}

function votesOf(probes: readonly HeardWindow[]): LanguageVotes {
  // Told to hear English in another language, Whisper may write only a stock phrase. That leaves a doubt and no words.
  const spoken = probes.filter(({ words, doubts }) => words.length > 0 || doubts.length > 0);
  return addVotes(
    new Map(),
    spoken.flatMap(({ window, whisper, isConfirmed }) =>
      // Whisper takes some English accents for Welsh.
      (isConfirmed ? [{ code: 'en', chance: 1 }] : whisper.languages).map(({ code, chance }): [string, number] => [
        code,
        (chance * lengthOf(window)) / 1000,
      ]),
    ),
  );
}
