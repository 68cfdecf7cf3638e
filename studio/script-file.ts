import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { ScriptLine } from '../core/line.ts';
import { StudioError } from '../core/problem.ts';
import type { Block } from '../core/script/blocks.ts';
import { NO_MAPPING, type ScriptMapping } from '../core/script/mapping.ts';
import type { ScriptReading } from '../core/script/parse.ts';

const READABLE = /\.(?:csv|tsv|txt|md|markdown|xlsx|xlsm|docx)$/i;
const DOCUMENT = /\.(?:xls|ods|numbers|gsheet|doc|gdoc|odt|rtf|pages|pdf)$/i;
const NAMED_SCRIPT = /^script\.[^.]+$/i;
/** Hidden files, Office's lock files, and the text files that any folder may hold. */
const NOT_A_SCRIPT =
  /^[.~]|^(?:read[ _-]?me|licen[cs]e|copying|notices?|changelog|changes|credits|authors|contributing|todo|notes)(?![a-z])/i;
/** Several times the script of the wordiest games. */
const MOST_MEGABYTES = 32;

const SAVE_AS = 'Save it as XLSX, DOCX, "CSV UTF-8", or plain text in UTF-8.';

const unreadableFormat = (file: string): StudioError =>
  new StudioError({
    code: 'script-format',
    message: `${file} is not an XLSX, DOCX, CSV, TSV, text or Markdown file.`,
    fix: SAVE_AS,
  });

async function filesAtTop(projectFolder: string): Promise<string[]> {
  const entries = await readdir(projectFolder, { withFileTypes: true });
  return entries.filter((entry) => !entry.isDirectory() && !NOT_A_SCRIPT.test(entry.name)).map((entry) => entry.name);
}

/** The files that could be the script. */
export const scriptFilesIn = async (projectFolder: string): Promise<string[]> =>
  (await filesAtTop(projectFolder)).filter((file) => READABLE.test(file)).sort();

export async function findScript(projectFolder: string): Promise<string> {
  const files = await filesAtTop(projectFolder);
  const readable = files.filter((file) => READABLE.test(file)).sort();
  const named = readable.filter((file) => NAMED_SCRIPT.test(file));
  const document = files.find((file) => DOCUMENT.test(file) && NAMED_SCRIPT.test(file));
  const [only, ...others] = named.length > 0 ? named : readable;
  if (only !== undefined && others.length === 0) return only;
  if (only !== undefined) {
    throw new StudioError({
      code: 'script-ambiguous',
      message: `More than one file could be the script: ${[only, ...others].join(', ')}.`,
      fix: 'Leave only one of them named script.*, or choose one under File > Script in the studio ("script" in wordclock.json).',
    });
  }
  if (document !== undefined) throw unreadableFormat(document);
  throw new StudioError({
    code: 'script-missing',
    message: `There is no script in ${projectFolder}.`,
    fix: 'Put script.csv (or .tsv, .xlsx, .docx, .txt or .md) at the top of that folder.',
  });
}

async function readInside(projectFolder: string, file: string): Promise<Uint8Array> {
  const path = await realpath(resolve(projectFolder, file));
  const within = relative(await realpath(projectFolder), path);
  // A project may come from someone else, and the script's text ends up in files that are passed on.
  if (within.split(sep)[0] === '..' || isAbsolute(within)) {
    const message = `The script ${file} is outside the project folder.`;
    throw new StudioError({ code: 'script-outside-project', message, fix: 'Copy it into the folder.' });
  }
  const found = await stat(path);
  if (!found.isFile()) throw unreadableFormat(file);
  if (found.size <= MOST_MEGABYTES * 1e6) return readFile(path);
  const message = `${file} is over ${MOST_MEGABYTES} MB.`;
  throw new StudioError({ code: 'script-too-large', message, fix: 'Check that this file is the script.' });
}

function explainFailure(file: string, cause: unknown): never {
  if (cause instanceof StudioError || !(cause instanceof Error && 'code' in cause)) throw cause;
  const problem =
    cause.code === 'ENOENT'
      ? {
          code: 'script-not-found',
          message: `The script ${file} does not exist.`,
          fix: 'Put it back, or correct "script" in wordclock.json.',
        }
      : cause.code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? { code: 'script-encoding', message: `${file} is not UTF-8 text.`, fix: SAVE_AS }
        : {
            code: 'script-unreadable',
            message: `${file} could not be read (${cause.code}).`,
            fix: 'Close any program that has it open, and check its permissions.',
          };
  throw new StudioError(problem, { cause });
}

/** The parsers are loaded here, since `status` and the window's start need none of them. */
export async function readScriptFile(
  projectFolder: string,
  file: string,
  mapping: ScriptMapping,
): Promise<ScriptReading> {
  if (!READABLE.test(file)) throw unreadableFormat(file);
  const { blocksOfText, readLines } = await import('../core/script/parse.ts');
  async function blocksOf(bytes: Uint8Array): Promise<Block[]> {
    if (/\.xls.$/i.test(file)) return (await import('../core/script/office/workbook.ts')).readWorkbook(bytes, file);
    if (/\.docx$/i.test(file))
      return (await import('../core/script/office/word-document.ts')).readWordDocument(bytes, file);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (text.includes('\0')) throw unreadableFormat(file);
    return blocksOfText(text, file, mapping);
  }
  const blocks = await readInside(projectFolder, file)
    .then(blocksOf)
    .catch((cause: unknown) => explainFailure(file, cause));
  return readLines(blocks, file, mapping);
}

/** Reads the script that the settings name or, with none named, `script.*` or the only script-like file at the top. */
export async function readScript(
  projectFolder: string,
  named: string | null,
  mapping: ScriptMapping = NO_MAPPING,
): Promise<{ file: string; lines: ScriptLine[] }> {
  const file = named ?? (await findScript(projectFolder));
  const { lines, problem } = await readScriptFile(projectFolder, file, mapping);
  if (problem) throw new StudioError(problem);
  return { file, lines };
}
