import type { Command } from 'commander';
import { StudioError } from '../core/problem.ts';
import { counted } from '../core/progress-text.ts';
import { type Call, reportProblem, withProject } from './session.ts';
import { print } from './summary.ts';

async function rewriteOutput(call: Call, said: string): Promise<void> {
  const { problems } = await call('run', { phases: ['generate'] });
  print([said]);
  for (const problem of problems) reportProblem(problem);
}

async function approve(call: Call, language: string, keys: string[]): Promise<void> {
  const byKey = new Map((await call('translations', { language })).rows.map((row) => [row.key, row]));
  const rows = keys.map((key) => {
    const row = byKey.get(key);
    if (row?.translation) return { original: row.original, text: row.translation.text, approved: true };
    throw new StudioError({
      code: 'untranslated',
      message: `${key} has no ${language} translation, so nothing was approved.`,
      fix: 'Give keys from the first column of out/localization.csv.',
    });
  });
  await call('saveTranslations', { language, rows });
  await rewriteOutput(call, `Approved ${counted(rows.length, 'translation')}.`);
}

export function addTranslateCommands(program: Command): void {
  const translations = program
    .command('translations')
    .description("fill other languages' columns of out/localization.csv");
  translations
    .command('add <project> <languages...>')
    .description('translate the subtitles that have no translation, and mark them as machine translation')
    .option('--translator <file>', 'a GGUF chat model (default: Qwen3-4B, a 2.5 GB download)')
    .action((folder: string, targets: string[], { translator }: { translator?: string }) =>
      withProject(folder, async (call) => {
        await call('scan', {});
        const { translated, problems } = await call('translateSubtitles', { targets, translator });
        await rewriteOutput(call, `Added ${counted(translated, 'machine translation')}.`);
        for (const problem of problems) reportProblem(problem);
      }),
    );
  translations
    .command('approve <project> <language> <keys...>')
    .description('say that a person has read these translations, which removes their mark')
    .action((folder: string, language: string, keys: string[]) =>
      withProject(folder, (call) => approve(call, language, keys)),
    );
  translations
    .command('discard <project> <language>')
    .description("delete a language's machine translations, keeping the approved ones")
    .action((folder: string, language: string) =>
      withProject(folder, async (call) => {
        const count = await call('discardTranslations', { language });
        await rewriteOutput(call, `Discarded ${counted(count, 'machine translation')}.`);
      }),
    );
}
