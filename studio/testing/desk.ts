import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { StudioError } from '../../core/problem.ts';
import { sightOf } from '../../core/takes/summary.ts';
import { splitWords } from '../../core/text/terms.ts';
import { addTranscript } from '../../db/transcripts.ts';
import { scratchFolder } from '../../native-models/testing/job.ts';
import { tone, wav } from '../audio/testing/make-audio.ts';
import { type CommandName, type InputOf, type OutputOf, Studio } from '../studio.ts';

const WORD_MS = 300;
let nextHz = 200;

/**
 * A studio with a project open, for tests of what happens after transcription. Takes are given their words here:
 * one every 300 ms, and a word that ends in `~` has a confidence of 0.4.
 */
export async function deskWith(script: string, takes: Record<string, string>) {
  const folder = scratchFolder();
  const studio = new Studio();
  onTestFinished(() => studio.switchTo(null));

  async function call<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    const result = await studio.call(name, input);
    if (result.ok) return result.value;
    throw new StudioError(result.problem);
  }

  function write(file: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }

  function take(file: string) {
    const found = studio.project.takes.find((one) => one.file === file);
    if (!found) throw new Error(`There is no take ${file}`);
    return found;
  }

  function hear(file: string, text: string) {
    const words = splitWords(text).map((word, at) => ({
      text: word.replace('~', ''),
      startMs: WORD_MS * (at + 1),
      endMs: WORD_MS * (at + 2) - 50,
      confidence: word.endsWith('~') ? 0.4 : 0.97,
      attached: false,
    }));
    const source = { hash: take(file).sourceHash, durationMs: 5000, sampleRateHz: 8000, channels: 1 };
    const transcript = { words, doubts: [], language: 'en', device: 'cpu' as const, acoustics: null };
    addTranscript(studio.project.database, source, transcript, { model: 'small', settings: '{}' });
    studio.project.reload();
  }

  async function record(more: Record<string, string>) {
    for (const file of Object.keys(more)) write(file, wav({ rate: 8000, channels: [tone(nextHz++, 5, 8000)] }));
    await call('scan', {});
    for (const [file, text] of Object.entries(more)) hear(file, text);
  }

  async function rewriteScript(text: string) {
    write('script.md', text);
    await call('run', { phases: ['script'] });
  }

  await call('open', { folder });
  await rewriteScript(script);
  await record(takes);
  return {
    ...{ folder, studio, call, write, take, hear, record, rewriteScript },
    seen: (file: string) => ({ takeId: take(file).id, sight: sightOf(take(file)) }),
    keyOf: (text: string) => studio.project.lines.find((line) => line.text === text)?.key ?? -1,
    restart: () => call('open', { folder }),
    async moduleOf(file: string) {
      const { generate } = await call('run', { phases: ['generate'] });
      const module = generate?.modules.find(({ takeId }) => takeId === take(file).id);
      return module ? readFileSync(join(folder, module.file), 'utf8') : null;
    },
  };
}
