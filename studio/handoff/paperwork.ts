import { asRecordedSheet, pickupSheets } from '../../core/handoff/sheets.ts';
import { toCsv, toXlsx } from '../../core/handoff/spreadsheet.ts';
import type { Job } from '../../core/progress.ts';
import type { Project } from '../project/project.ts';
import { type Handoff, writeFolder } from './write-folder.ts';

export type PaperworkExport = Handoff & { pickups: number };

export async function exportPaperwork(project: Project, job: Job): Promise<PaperworkExport> {
  const sheets = pickupSheets(project);
  const files = [...sheets, asRecordedSheet(project)].flatMap((sheet) => [
    { name: `${sheet.name}.xlsx`, content: () => toXlsx(sheet) },
    { name: `${sheet.name}.csv`, content: () => toCsv(sheet) },
  ]);
  const pickups = sheets.reduce((sum, { rows }) => sum + rows.length - 1, 0);
  return { ...(await writeFolder(project.folder, 'paperwork', files, job)), pickups };
}
