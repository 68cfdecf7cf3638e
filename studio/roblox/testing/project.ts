import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Job } from '../../../core/progress.ts';
import { inTransaction } from '../../../db/database.ts';
import { addTranscript, type Source } from '../../../db/transcripts.ts';
import { durationMsOf, withAudio } from '../../audio/open.ts';
import { tone, wav } from '../../audio/testing/make-audio.ts';
import type { Project } from '../../project/project.ts';
import { scanTakes } from '../../project/scan.ts';

export const quietJob = (signal = new AbortController().signal): Job => ({ signal, progress() {}, announce() {} });

/** A short sound that differs for every number. */
export const bark = (number: number, seconds = 0.3) =>
  wav({ rate: 16_000, channels: [tone(200 + number, seconds, 16_000)] });

export const barks = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`boat/${i + 1}.wav`, bark(i)]));

/** Uploading starts from a transcript, so these projects are given theirs and run no model. */
export async function addTakes(project: Project, files: Record<string, Uint8Array>, text = 'Reel it in!') {
  for (const [file, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(project.folder, file)), { recursive: true });
    writeFileSync(join(project.folder, file), bytes);
  }
  await scanTakes(project, quietJob());
  const sources: Source[] = [];
  for (const take of project.takes.filter(({ review }) => review === 'untranscribed')) {
    const audio = await withAudio(project.audioFile(take), undefined, async (opened) => opened);
    sources.push({ ...audio, hash: take.sourceHash, durationMs: durationMsOf(audio) });
  }
  const words = text
    .split(' ')
    .map((word, i) => ({ text: word, startMs: 50 * i, endMs: 50 * i + 50, confidence: 0.99, attached: false }));
  const transcript = { words, doubts: [], language: 'en', device: 'cpu' as const, acoustics: null };
  inTransaction(project.database, () => {
    for (const source of sources)
      addTranscript(project.database, source, transcript, { model: 'small', settings: '{}' });
  });
  project.reload();
}
