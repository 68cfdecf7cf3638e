import { resolve } from 'node:path';
import { stripVTControlCharacters, styleText } from 'node:util';
import type { Command } from 'commander';
import type { BoothEvent } from '../core/booth/events.ts';
import { logLinesOf } from '../core/booth/log.ts';
import { describeSummary } from '../core/booth/metrics.ts';
import { SPEECH_DB } from '../core/booth/settings.ts';
import { clockTime } from '../core/labels/time.ts';
import { StudioError } from '../core/problem.ts';
import type { SoundStream } from '../studio/booth/caption-stream.ts';
import { reportProblem, withStudio } from './session.ts';
import { addTranslateCommands } from './translate.ts';

type LiveOptions = {
  model?: string;
  language?: string;
  translate?: string;
  translator?: string;
  speechDb: number;
  rate: number;
  channels: number;
  fast?: boolean;
  json?: boolean;
  metrics?: boolean;
};

/** People script against these, so fields are added, never changed. Times are seconds of the input. */
function jsonOf(event: BoothEvent): object[] {
  if (event.type === 'translation') {
    const { type, text, chunk, line, language } = event;
    return [{ type, text: text ?? '', final: line !== null, chunk, line, language, skipped: text === null }];
  }
  if ((event.type !== 'draft' && event.type !== 'final') || event.text === '') return [];
  const { chunk, language, speechEndMs, modelMs } = event;
  const isFinal = event.type === 'final';
  return (isFinal ? event.lines : [event]).map(({ text, startMs, endMs }, line) => ({
    type: 'caption',
    text,
    final: isFinal,
    chunk,
    line: isFinal ? line : null,
    language,
    start: startMs / 1000,
    end: endMs / 1000,
    repeat: isFinal && event.isRepeat,
    chunkStart: event.startMs / 1000,
    chunkEnd: event.endMs / 1000,
    speechEnd: speechEndMs / 1000,
    modelSeconds: Math.round(modelMs) / 1000,
  }));
}

function textOf(event: BoothEvent): string[] {
  const row = (label: string, text: string): string => `${label.padStart(7)}  ${stripVTControlCharacters(text)}`;
  if (event.type === 'translation' && event.line !== null)
    return [row(event.language, event.text ?? '(not translated)')];
  if (event.type === 'missed') return [row(clockTime(event.startMs, 0), '(not captioned)')];
  if (event.type !== 'final') return [];
  const lines = event.isRepeat ? [{ ...event, text: '(the same again)' }] : event.lines;
  return lines.map(({ startMs, text }) => row(clockTime(startMs, 0), text));
}

function show(event: BoothEvent, { json, metrics }: LiveOptions): void {
  const { stdout } = process;
  const lines = json ? jsonOf(event).map((line) => JSON.stringify(line)) : textOf(event);
  const drawsDrafts = stdout.isTTY && !json && !metrics;
  if (drawsDrafts && (lines.length > 0 || event.type === 'draft' || event.type === 'final')) stdout.write('\r\x1b[K');
  // Its end, kept to one row even in double-width characters, so that the next can replace it.
  if (drawsDrafts && event.type === 'draft') stdout.write(styleText('dim', event.text.slice(-stdout.columns / 2 + 1)));
  for (const line of lines) console.log(line);
  if (event.type === 'problem') reportProblem(event.problem);
  else if (event.type === 'missed' && !metrics) console.error(logLinesOf(event).join('\n'));
  else if (metrics) for (const line of logLinesOf(event)) console.error(`${new Date().toISOString()} ${line}`);
}

async function withSound(
  file: string,
  options: LiveOptions,
  use: (stream: SoundStream) => Promise<void>,
): Promise<void> {
  if (file !== '-') {
    const { withAudio } = await import('../studio/audio/open.ts');
    return withAudio({ path: resolve(file), name: file }, undefined, use);
  }
  if (process.stdin.isTTY) {
    const fix = 'Name an audio file, or pipe PCM in.';
    throw new StudioError({ code: 'audio-empty', message: 'Standard input is a terminal, not sound.', fix });
  }
  const { openPipedSound } = await import('../studio/booth/piped-sound.ts');
  try {
    await use(await openPipedSound(process.stdin, { sampleRateHz: options.rate, channels: options.channels }));
  } finally {
    process.stdin.destroy();
  }
}

function caption(file: string, options: LiveOptions): Promise<void> {
  const { model, language, translate: target, translator, speechDb, fast } = options;
  return withStudio(async (call, studio) => {
    studio.on('event', (message) => message.type === 'booth' && show(message.event, options));
    // As when `head` has had enough.
    process.stdout.on('error', () => void studio.cancel());
    await withSound(file, options, async (stream) => {
      const summary = await call('captionStream', {
        stream,
        model,
        language,
        target,
        translator,
        speechDb,
        isLive: !fast,
      });
      console.error(describeSummary(summary).join('\n'));
    });
  });
}

export function addLiveCommands(program: Command): void {
  program
    .command('live')
    .description('caption sound as it plays')
    .argument('[file]', 'an audio file, or - for raw 16-bit PCM or a WAV on standard input', '-')
    .option('--model <name|folder>', 'tiny, base, small, turbo, large-v3, or a folder (default: base on a CPU)')
    .option('--language <code>', 'the language spoken, such as en (default: detected)')
    .option('--fast', 'go as fast as the model can, with no drafts and nothing dropped')
    .option('--json', 'print drafts and finals as JSON lines')
    .option('--metrics', 'log every event on standard error')
    .option('--translate <code>', 'translate into this language')
    .option('--translator <file>', 'a GGUF chat model (default: Qwen3-4B, a 2.5 GB download)')
    .option('--speech-db <dBFS>', 'the level above which sound is speech', Number, SPEECH_DB)
    .option('--rate <Hz>', 'of raw PCM', Number, 16_000)
    .option('--channels <count>', 'of raw PCM', Number, 1)
    .action(caption);
  addTranslateCommands(program);
}
