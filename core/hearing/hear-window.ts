/** Puts the two models' accounts of one window together: words, times, confidence and doubts. */
import type { SoundDoubt, Span, Word } from '../transcript.ts';
import { unpackCosts } from './acoustics.ts';
import { anchorByAttention } from './attention.ts';
import { type Bands, measureBands } from './bands.ts';
import { type AnchoredWord, placeWords } from './boundaries.ts';
import { confidencesOf } from './confidence.ts';
import { doubtWordless, findDoubts } from './doubts.ts';
import { type Hypothesis, isConfirmed, rankHypotheses } from './hypothesis.ts';
import type { WhisperResult } from './reading.ts';
import { judgeSpeech, VOCALISATION_CONFIDENCE } from './wordless.ts';

export type Heard = {
  words: Word[];
  doubts: SoundDoubt[];
  /** The aligner, which knows only English, heard the same words. */
  isConfirmed: boolean;
};

const NOTHING: Heard = { words: [], doubts: [], isConfirmed: false };

/** `samples` and `acoustics` are the window's own. The result's times are the take's. */
export function hearWindow(
  window: Span,
  samples: Float32Array,
  whisper: WhisperResult,
  acoustics: Uint8Array | null,
): Heard {
  const durationMs = window.endMs - window.startMs;
  const shift = <Timed extends Span>(timed: Timed): Timed => ({
    ...timed,
    startMs: timed.startMs + window.startMs,
    endMs: timed.endMs + window.startMs,
  });
  const scores = acoustics && unpackCosts(acoustics, 0, durationMs);
  const hypotheses = rankHypotheses(whisper.readings, scores);
  const [chosen] = hypotheses;
  if (!chosen) return NOTHING;
  const bands = measureBands(samples, 0, durationMs);
  const verdict = judgeSpeech(chosen, whisper, bands);
  if (verdict === 'wordless') return { ...NOTHING, doubts: doubtWordless(chosen, scores, bands).map(shift) };

  const spans = placeWords(bands, anchorsOf(chosen, bands), chosen.alignment ? 'aligner' : 'attention');
  const confidences = confidencesOf(chosen, hypotheses, whisper.noSpeechLogProb);
  const ceiling = verdict === 'vocalisation' ? VOCALISATION_CONFIDENCE : 1;
  const words = chosen.words.map(
    ({ text, attached }, index): Word => ({
      text,
      attached,
      startMs: spans[index]?.startMs ?? 0,
      endMs: spans[index]?.endMs ?? 0,
      confidence: Math.round(Math.min(ceiling, confidences[index] ?? 0) * 1000) / 1000,
    }),
  );
  return {
    words: words.map(shift),
    doubts: findDoubts(chosen, words, bands).map(shift),
    isConfirmed: isConfirmed(chosen),
  };
}

export function anchorsOf({ reading, words, spellings, alignment }: Hypothesis, bands: Bands): AnchoredWord[] {
  const anchors = alignment?.words ?? anchorByAttention(reading.pieces, words, bands);
  return anchors.map(({ firstMs, lastMs }, index) => ({ firstMs, lastMs, spelling: spellings[index] ?? '' }));
}
