import type { TakeRecord } from '../../core/takes/record.ts';
import { loadPeaks, type Peaks, savePeaks } from '../../db/regions.ts';
import type { Levels } from '../audio/read.ts';
import type { Project } from '../project/project.ts';
import { readUnchanged } from '../project/unchanged.ts';

/** Of a take's whole file. */
export async function measureLevels(project: Project, record: TakeRecord): Promise<Levels> {
  const { readLevels } = await import('../audio/read.ts');
  return readUnchanged(project, record, () => readLevels(project.audioFile(record)));
}

/** The peaks of a take's whole file, which is decoded for them only once. */
export async function levelsOf(project: Project, take: { id: number }): Promise<Peaks> {
  const { record } = project.entry(take.id);
  const known = loadPeaks(project.database, record.sourceHash);
  if (known) return known;
  const { peaks, durationMs } = await measureLevels(project, record);
  savePeaks(project.database, record.sourceHash, { peaks, durationMs });
  return { peaks, durationMs };
}
