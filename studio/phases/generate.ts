import { join } from 'node:path';
import type { Ledger } from '../../core/upload/upload.ts';
import { loadTranslations } from '../../db/translations.ts';
import type { Output } from '../output/generate.ts';
import { OUT_FOLDER } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { playedTakes } from '../roblox/asset-ids.ts';

export type GenerateReport = Output & {
  folder: string;
  /** Retakes whose modules still play the earlier take. */
  heldBack: string[];
};

/** Each ledger has an output folder of its own, so that a rehearsal's ids never reach the game. */
export async function generateModules(project: Project, ledger: Ledger = 'live'): Promise<GenerateReport> {
  const { generateOutput } = await import('../output/generate.ts');
  const { folder, lines } = project;
  const { takes, assetIds, heldBack } = playedTakes(project, ledger);
  const outFolder = join(folder, OUT_FOLDER, ledger === 'live' ? '' : 'rehearsal');
  const report = await generateOutput({
    projectFolder: folder,
    outFolder,
    takes,
    reviewed: project.takes,
    lines,
    assetIds,
    translations: loadTranslations(project.database),
  });
  return { ...report, folder: outFolder, heldBack };
}
