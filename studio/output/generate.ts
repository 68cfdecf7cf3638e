import { relative, resolve, sep } from 'node:path';
import pLimit from 'p-limit';
import type { Translations } from '../../core/export/localization.ts';
import { moduleNames } from '../../core/export/names.ts';
import {
  audioOf,
  type OutputFile,
  pathOf,
  projectFiles,
  type RenderedTake,
  renderTake,
} from '../../core/export/output.ts';
import type { Line } from '../../core/line.ts';
import type { Take } from '../../core/take.ts';
import { digestOf, OutFolder } from './out-folder.ts';
import { playerFiles } from './player-files.ts';
import { inSlices } from './slices.ts';
import { type SyncResult, syncFiles, type WantedFile } from './sync.ts';

export type OutputRequest = {
  projectFolder: string;
  /** `out` or `out/rehearsal`: absolute, or relative to the project. */
  outFolder: string;
  takes: readonly Take[];
  /** For the review report, when `takes` holds earlier reads in place of retakes that Roblox has yet to approve. */
  reviewed?: readonly Take[];
  lines: readonly Line[];
  /** By take id. */
  assetIds: ReadonlyMap<number, string>;
  translations?: Translations;
};

export type Output = SyncResult & {
  /** Each file is relative to the project. */
  modules: { takeId: number; name: string; file: string }[];
};

/** A project replaces a take's object only when the take changes, so an edit renders one take and not all. */
const renderings = new WeakMap<Take, { rendered: RenderedTake; files: WantedFile[] }>();
let lastFolder: OutFolder | undefined;
const oneAtATime = pLimit(1);

const wantedFile = (path: string, text: string): WantedFile => ({ path, text, digest: digestOf(text) });

async function assemble({ path, content }: OutputFile): Promise<WantedFile> {
  if (typeof content === 'string') return wantedFile(path, content);
  const pieces: string[] = [];
  await inSlices(content, (piece) => pieces.push(piece));
  return wantedFile(path, pieces.join(''));
}

function renderingOf(take: Take, name: string, audio: string): { rendered: RenderedTake; files: WantedFile[] } {
  const known = renderings.get(take);
  if (known?.rendered.name === name && known.rendered.audio === audio) return known;
  const rendered = renderTake(take, name, audio);
  const rendering = { rendered, files: rendered.files.map(({ path, content }) => wantedFile(path, content)) };
  renderings.set(take, rendering);
  return rendering;
}

function outFolderOf(request: OutputRequest): OutFolder {
  const projectFolder = resolve(request.projectFolder);
  const name = relative(projectFolder, resolve(projectFolder, request.outFolder)).replaceAll(sep, '/');
  if (lastFolder?.projectFolder !== projectFolder || lastFolder.name !== name) {
    lastFolder = new OutFolder(projectFolder, name);
  }
  return lastFolder;
}

async function generate(request: OutputRequest): Promise<Output> {
  const { takes, reviewed = takes, lines, assetIds, translations } = request;
  const names = moduleNames(takes);
  const rendered: RenderedTake[] = [];
  const wanted = new Map<string, WantedFile>();
  await inSlices(takes, (take) => {
    const name = names.get(take.id);
    if (name === undefined || take.review === 'untranscribed') return;
    const rendering = renderingOf(take, name, audioOf(assetIds.get(take.id)));
    rendered.push(rendering.rendered);
    for (const file of rendering.files) wanted.set(file.path, file);
  });
  // After the takes, so that a game that syncs live never gets an index whose modules are still to come.
  for (const file of projectFiles({ rendered, takes: reviewed, lines, player: playerFiles(), translations })) {
    wanted.set(file.path, await assemble(file));
  }

  const out = outFolderOf(request);
  const modules = rendered.map(({ take, name, module }) => ({
    takeId: take.id,
    name,
    file: `${out.name}/${pathOf(module)}`,
  }));
  return { modules, ...(await syncFiles(out, wanted)) };
}

/** Brings the output folder up to date. Equal inputs give equal bytes. */
export function generateOutput(request: OutputRequest): Promise<Output> {
  return oneAtATime(generate, request);
}
