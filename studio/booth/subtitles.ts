/** Machine translation of the subtitles, for the localization table. */
import { resolve } from 'node:path';
import { needsTranslation } from '../../core/booth/translation.ts';
import { type LocalizedLine, localizedLines } from '../../core/export/localization.ts';
import { moduleNames } from '../../core/export/names.ts';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { captionsOf } from '../../core/timing/captions.ts';
import { addMachineTranslation, loadTranslations } from '../../db/translations.ts';
import { fetchTranslator, locateTranslator } from '../../native-models/translator/model.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import { playedTakes } from '../roblox/asset-ids.ts';

/** `context` is the line before it in its cutscene or monologue. */
export type Subtitle = LocalizedLine & { context: string | null };

export type TranslateReport = { translated: number; problems: Problem[] };

export function translatorOf({ folder, settings }: Project): string | null {
  return settings.booth.translator && resolve(folder, settings.booth.translator);
}

/** The rows of the localization table that are not in this language already. */
export function subtitlesFor(project: Project, target: string): Subtitle[] {
  const { takes } = playedTakes(project, 'live');
  const names = moduleNames(takes);
  return takes.flatMap((take) => {
    const name = names.get(take.id);
    if (name === undefined || !needsTranslation(take.language, target)) return [];
    const lines = localizedLines({ take, name, captions: captionsOf(take) });
    return lines.map((line, at) => ({ ...line, context: lines[at - 1]?.text ?? null }));
  });
}

/** Fills the gaps only. Each line is saved as it comes, so a run that is stopped goes on where it was. */
export async function translateSubtitles(
  project: Project,
  { targets, translator: file }: { targets: readonly string[]; translator: string | null },
  job: Job,
): Promise<TranslateReport> {
  const known = loadTranslations(project.database);
  const due = [...new Set(targets)].flatMap((target) =>
    [...Map.groupBy(subtitlesFor(project, target), ({ text }) => text).values()].flatMap(([first]) =>
      first && !known.get(target)?.has(first.text) ? { ...first, target } : [],
    ),
  );
  const report: TranslateReport = { translated: 0, problems: [] };
  const model = locateTranslator(file);
  if (due.length === 0) return report;
  await fetchTranslator(model, job);
  const { startTranslator } = await import('../../native-models/translator/translator.ts');
  const translator = await startTranslator(model, job);
  try {
    for (const [done, { key, text, context, target }] of due.entries()) {
      job.progress({ phase: `Translating with ${model.name}`, done, total: due.length, unit: 'steps' });
      try {
        addMachineTranslation(project.database, target, text, await translator.translate({ text, context, target }));
        report.translated++;
      } catch (error) {
        const { code, message } = problemOf(error);
        if (code !== 'worker-error' && code !== 'worker-crashed') throw error;
        const fix = "Type its translation in the Booth's Translate dialog, or use a larger model.";
        report.problems.push({ code: 'untranslated', message: `${key} has no ${target} translation. ${message}`, fix });
      }
    }
    return report;
  } finally {
    await translator.close();
    project.emit('change');
  }
}
