import type { Bands } from './bands.ts';
import type { Hypothesis } from './hypothesis.ts';
import { sum } from './linear.ts';
import type { WhisperResult } from './reading.ts';

export const VOCALISATION_CONFIDENCE = 0.3;

export function judgeSpeech(
  { words, spellings, alignment }: Hypothesis,
  whisper: WhisperResult,
  _bands: Bands,
): 'speech' | 'vocalisation' | 'wordless' {
  if (words.length > 0 && spellings.every((spelling) => /^[HM|]+$/.test(spelling))) return 'wordless';
  const unheard = alignment ? sum(alignment.words.map((word) => word.lettersHeard)) === 0 : true;
  return unheard && whisper.noSpeechLogProb > -1 ? 'wordless' : 'speech';
}
