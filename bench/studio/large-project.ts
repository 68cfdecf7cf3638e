import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Job } from '../../core/progress.ts';
import type { Word } from '../../core/transcript.ts';
import { inTransaction } from '../../db/database.ts';
import { addTranscript } from '../../db/transcripts.ts';
import { startEngine } from '../../native-models/engine.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { rememberList } from '../../studio/overview.ts';
import { generateModules } from '../../studio/phases/generate.ts';
import { importScript } from '../../studio/phases/import-script.ts';
import { Project } from '../../studio/project/project.ts';
import { scanTakes } from '../../studio/project/scan.ts';
import { between, seeded } from '../corpus/random.ts';

const MISHEARD_SHARE = 0.2;

const demoFile = (name: string): string => fileURLToPath(import.meta.resolve(`#resources/demo/${name}`));

/**
 * Transcribing 10,000 takes would take hours and is not what is measured. So every take is one real bark, with its
 * real letter scores and a last sample of its own, stored with generated words of which one in a fifth is wrong.
 */
export async function buildLargeProject(folder: string, takeCount: number, scopeSize = 50): Promise<void> {
  const job: Job = { signal: new AbortController().signal, progress() {}, announce: console.error };
  const bark = { path: demoFile('shop/35.wav'), name: 'the demo' };
  const { samples, ...format } = await readForModels(bark);
  const engine = await startEngine({ model: 'base', language: 'en' }, job);
  const real = await engine.transcribe(samples).finally(() => engine.close());

  const random = seeded('studio');
  const vocabulary = [...new Set(readFileSync(demoFile('script.md'), 'utf8').match(/\b[a-z]+\b/g))];
  const anyWord = (): string => vocabulary[Math.floor(random() * vocabulary.length)] ?? '';
  const audio = readFileSync(bark.path);
  const heard = new Map<string, Word[]>();
  const script = ['id,scope,text'];
  for (let index = 0; index < takeCount; index++) {
    const scope = `scope${Math.floor(index / scopeSize) + 1}`;
    const texts = Array.from({ length: Math.round(between(random, 6, 18)) }, anyWord);
    script.push(`L${index + 1},${scope},${texts.join(' ')}`);
    const wrongAt = random() < MISHEARD_SHARE ? Math.floor(random() * texts.length) : -1;
    const timeOf = (at: number): number => Math.round(300 + ((format.durationMs - 600) * at) / texts.length);
    const file = `${scope}/rec${100_000 + ((index * 7919) % 900_000)}.wav`;
    heard.set(
      file,
      texts.map((text, at) => {
        const span = { startMs: timeOf(at), endMs: timeOf(at + 1), attached: false };
        return at === wrongAt ? { ...span, text: anyWord(), confidence: 0.4 } : { ...span, text, confidence: 0.95 };
      }),
    );
    audio.writeUInt32LE(index, audio.length - 4);
    mkdirSync(join(folder, scope), { recursive: true });
    writeFileSync(join(folder, file), audio);
  }
  writeFileSync(join(folder, 'script.csv'), script.join('\n'));

  const project = new Project(folder);
  await importScript(project);
  await scanTakes(project, job);
  inTransaction(project.database, () => {
    for (const { file, sourceHash } of project.takes) {
      const transcript = { ...real, words: heard.get(file) ?? [] };
      addTranscript(project.database, { hash: sourceHash, ...format }, transcript, { model: 'base', settings: '{}' });
    }
  });
  project.reload();
  rememberList(project);
  await generateModules(project);
  project.close();
}
