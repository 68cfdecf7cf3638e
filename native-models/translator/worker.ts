import { constants, setPriority } from 'node:os';
import { getLlama, LlamaChat, LlamaLogLevel } from 'node-llama-cpp';
import type { TranslationRequest } from '../../core/booth/translation.ts';
import { serve } from '../serve.ts';
import { chatFor, outputTokensFor, wrapperFor } from './prompt.ts';

export type TranslatorSetup = { modelPath: string; threads: number };

const CONTEXT_TOKENS = 2048;
/** Seeded, so that a line is translated alike each time. */
const SAMPLING = { temperature: 0.2, topK: 20, topP: 0.9, seed: 1 };

serve<TranslatorSetup, TranslationRequest, string>(async ({ modelPath, threads }) => {
  // Where the cores are short, captions come first.
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  const llama = await getLlama({
    build: 'never',
    skipDownload: true,
    maxThreads: threads,
    logLevel: LlamaLogLevel.error,
  });
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({ contextSize: CONTEXT_TOKENS, threads });
  const chatWrapper = wrapperFor(model);
  const chat = new LlamaChat({ contextSequence: context.getSequence(), chatWrapper });
  const generate = (request: TranslationRequest, maxTokens: number): ReturnType<LlamaChat['generateResponse']> =>
    chat.generateResponse(chatFor(request, chatWrapper), { ...SAMPLING, maxTokens });

  // The first sentence pages the weights in.
  await generate({ text: 'Good morning.', context: null, target: 'fr' }, 4);
  return async (request) => {
    const { response, metadata } = await generate(request, outputTokensFor(request.text));
    const translation = response.trim().replace(/\s*\n\s*/g, ' ');
    if (metadata.stopReason === 'maxTokens') throw new Error('its translation did not come to an end.');
    if (translation === '') throw new Error('its translation was empty.');
    return translation;
  };
});
