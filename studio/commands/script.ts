import { existsSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';
import { changesOf, type ScriptChange } from '../../core/script/changes.ts';
import { scriptMappingSchema } from '../../core/script/mapping.ts';
import type { ScriptReading } from '../../core/script/parse.ts';
import { reconcileLines } from '../../core/script/reconcile.ts';
import { changedSettings } from '../../core/settings.ts';
import { loadEveryLine, loadScriptChanges } from '../../db/lines.ts';
import { command } from '../command.ts';
import { importScript } from '../phases/import-script.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { findScript, readScriptFile, scriptFilesIn } from '../script-file.ts';

const scriptInput = z.object({
  /** A null file is the one that Wordclock would find by itself. */
  source: z.union([z.object({ file: z.string().min(1).nullable() }), z.object({ pasted: z.string() })]),
  mapping: scriptMappingSchema,
});
type ScriptInput = z.output<typeof scriptInput>;

export type ScriptPreview = ScriptReading & {
  /** The files that could be the script. */
  files: string[];
  /** What using this script would do to the project's lines. */
  changes: ScriptChange[];
  /** What the last import did. */
  lastChanges: ScriptChange[];
};

/** A spreadsheet's cells are pasted with tabs between them. So is the number of a word processor's list, with its stop. */
function nameForPasted(project: Project, text: string): string {
  const isSheet = text.includes('\t') && !/^\s*(?:\w+[.)]|[•◦▪·])\t/m.test(text);
  // An earlier paste is never overwritten, so that undo can go back to it.
  for (let count = 1; ; count++) {
    const name = `pasted-script${count === 1 ? '' : `-${count}`}.${isSheet ? 'tsv' : 'txt'}`;
    if (!existsSync(join(project.folder, name))) return name;
  }
}

async function read(project: Project, { source, mapping }: ScriptInput): Promise<ScriptReading> {
  if ('file' in source)
    return readScriptFile(project.folder, source.file ?? (await findScript(project.folder)), mapping);
  const { blocksOfText, readLines } = await import('../../core/script/parse.ts');
  return readLines(
    blocksOfText(source.pasted, nameForPasted(project, source.pasted), mapping),
    'The pasted text',
    mapping,
  );
}

async function preview(project: Project, input: ScriptInput): Promise<ScriptPreview> {
  const reading = await read(project, input).catch((error: unknown): ScriptReading => {
    if (!(error instanceof StudioError)) throw error;
    return { lines: [], problem: error.problem, layout: null, tabs: [] };
  });
  const { lines, problem } = reading;
  const keys = reconcileLines(loadEveryLine(project.database), lines);
  return {
    ...reading,
    files: await scriptFilesIn(project.folder),
    changes: problem ? [] : changesOf(project.lines, lines, keys),
    lastChanges: loadScriptChanges(project.database),
  };
}

async function use(project: Project, input: ScriptInput): Promise<void> {
  const { problem } = await read(project, input);
  if (problem) throw new StudioError(problem);
  const { source, mapping } = input;
  let script = 'file' in source ? source.file : null;
  if ('pasted' in source) {
    script = nameForPasted(project, source.pasted);
    await writeFileAtomic(writablePath(project.folder, script), source.pasted);
  }
  const settings = { ...project.settings, script, scriptMapping: mapping };
  const after = changedSettings(project.settings, settings);
  if (Object.keys(after).length > 0) {
    project.edit({ label: 'Script', settings: { before: changedSettings(settings, project.settings), after } });
  }
  await importScript(project);
}

export const scriptCommands = {
  /** Changes nothing. A script that cannot be read is a preview with a problem. */
  previewScript: command(scriptInput, (input, { project }): Promise<ScriptPreview> => preview(project, input)),

  /** Remembers the source and the mapping, and imports. Pasted text is saved as a file in the project. */
  useScript: command(scriptInput, (input, { project }): Promise<void> => use(project, input)),
};
