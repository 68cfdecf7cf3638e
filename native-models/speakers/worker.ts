import type { Turn } from '../../core/cue.ts';
import { turnsOf } from '../../core/speakers/turns.ts';
import type { Word } from '../../core/transcript.ts';
import { serve } from '../serve.ts';
import { loadVoiceFrames } from './frames.ts';

export type TurnsRequest = { samples: Float32Array; words: readonly Word[] };

serve<{ graphFolder: string }, TurnsRequest, Turn[]>(async ({ graphFolder }) => {
  const framesOf = await loadVoiceFrames(graphFolder);
  return async ({ samples, words }) => turnsOf(await framesOf(samples), words);
});
