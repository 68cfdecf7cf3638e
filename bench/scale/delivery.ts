import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { OUT_FOLDER, shardsFolder } from '../../studio/project/paths.ts';
import { Project } from '../../studio/project/project.ts';
import { appendResult } from '../../studio/shards/results.ts';
import { buildLargeProject } from '../studio/large-project.ts';

/** A large project that Wordclock has never opened, with its transcripts as a shard would have left them. */
export async function buildDelivery(folder: string, takes: number, sectionSize: number): Promise<void> {
  await buildLargeProject(folder, takes, sectionSize);
  const project = new Project(folder);
  const results = project.records.flatMap(({ sourceHash, hearing }) => {
    if (!hearing) return [];
    const { durationMs, measurements, words, doubts, language, device, model } = hearing;
    return {
      source: {
        hash: sourceHash,
        durationMs,
        sampleRateHz: 22_050,
        channels: 1,
        measurements: measurements ?? undefined,
      },
      transcript: { words, doubts, language, device, acoustics: project.acousticsOf(hearing.transcriptId) },
      origin: { model, settings: '{}', heardAt: new Date().toISOString() },
    };
  });
  project.close();
  for (const made of [project.store, join(folder, OUT_FOLDER)]) rmSync(made, { recursive: true });
  mkdirSync(shardsFolder(folder), { recursive: true });
  for (const heard of results) appendResult(join(shardsFolder(folder), '1-of-1.jsonl'), heard);
}
