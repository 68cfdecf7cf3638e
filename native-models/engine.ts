import { StudioError } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import { type Device, languageCode, type Transcript } from '../core/transcript.ts';
import { ALIGNER, fetchWhisper, locateWhisper, WHISPER_LANGUAGES } from './catalogue.ts';
import { GRAPH_VERSION } from './graph-cache.ts';
import { fetchHubModel } from './hub.ts';
import { startListeners } from './listeners.ts';
import { Transcriber } from './transcriber.ts';
import { BEAMS } from './whisper/search-graph.ts';
import { readShape } from './whisper/shape.ts';

export type EngineOptions = {
  /** A name from the catalogue, or a folder. */
  model: string;
  /** Null to detect it. */
  language: string | null;
  /** The language of each take that is already transcribed. It helps detection on short barks. */
  knownLanguages?: readonly string[];
  /** For captions: no aligner, and each chunk heard as soon as can be. */
  isLive?: boolean;
};

export type Engine = {
  device: Device;
  paddingFrames: number;
  /** Keep this many calls to `transcribe` under way. */
  concurrency: number;
  /** JSON of what shaped the results. */
  settings: string;
  /** A whole take of any length, mono at 16 kHz. An error with the code `worker-failed` ends the run. */
  transcribe: (samples: Float32Array, onProgress?: (share: number) => void) => Promise<Transcript>;
  close: () => Promise<void>;
};

/** Cancelling the job stops the engine. */
export async function startEngine(
  { model, language: asked, knownLanguages = [], isLive = false }: EngineOptions,
  job: Job,
): Promise<Engine> {
  const source = locateWhisper(model);
  if (asked !== null) checkLanguage(asked, WHISPER_LANGUAGES, 'Whisper');
  const modelFolder = await fetchWhisper(source, job);
  const { languages } = readShape(modelFolder);
  const language = asked === null ? null : checkLanguage(asked, languages, source.name);
  const alignerFolder = !isLive && (language ?? 'en') === 'en' ? await fetchHubModel(ALIGNER, job) : null;

  const listeners = await startListeners({ name: source.name, whisperFolder: modelFolder, alignerFolder, isLive }, job);
  const transcriber = new Transcriber(
    listeners,
    language,
    knownLanguages.filter((code) => languages.includes(code)),
  );
  const { device, precision, paddingFrames, atOnce, aligner, close } = listeners;
  return {
    device,
    paddingFrames,
    // Enough to keep both models busy while results are stored and the next files are read.
    concurrency: 2 * atOnce + 2,
    settings: JSON.stringify({
      model: source.name,
      language,
      precision,
      beams: BEAMS,
      paddingFrames,
      aligner: aligner && ALIGNER.repo,
      graphs: GRAPH_VERSION,
    }),
    transcribe: (samples, onProgress) => transcriber.transcribe(samples, onProgress),
    close,
  };
}

/** Returns Whisper's code for the language, which may be written `EN` or `pt-BR`. */
function checkLanguage(asked: string, known: readonly string[], knower: string): string {
  const code = languageCode(asked);
  if (known.includes(code)) return code;
  throw new StudioError({
    code: 'language-unknown',
    message: `${knower} does not know the language "${asked}".`,
    fix: `Leave it out to detect the language, or use one of: ${known.toSorted().join(', ')}.`,
  });
}
