import { writeLabels } from '../labels/write.ts';
import type { Line } from '../line.ts';
import type { Take } from '../take.ts';
import { captionsOf } from '../timing/captions.ts';
import { KIND_FOLDERS } from './exported-take.ts';
import { indexModule } from './index-module.ts';
import { jsonDocument, jsonEntry } from './json.ts';
import { type LocalizedLine, localizationTable, localizedLines, type Translations } from './localization.ts';
import { recordingNames } from './names.ts';
import { reviewReport } from './report.ts';
import { type LuauFile, MODEL_FILE, robloxModel, rojoProject, SOURCE_FOLDER } from './roblox-project.ts';
import { takeModule } from './take-module.ts';
import { srt, webVtt } from './timed-text.ts';

/** The path is relative to the output folder. Large files come in pieces, so that the caller can pause between them. */
export type OutputFile = { path: string; content: string | Iterable<string> };

type WholeFile = { path: string; content: string };

/** All that one take adds to the output. It depends on no other take, so it can be kept until the take changes. */
export type RenderedTake = {
  take: Take;
  name: string;
  audio: string;
  module: LuauFile;
  files: WholeFile[];
  json: string;
  localized: LocalizedLine[];
};

const TIMED_TEXT_FOLDER = 'subtitles';
const LABELS_FOLDER = 'labels';

export const OUTPUT_FOLDERS = [
  SOURCE_FOLDER,
  ...Object.values(KIND_FOLDERS).map((folder) => `${SOURCE_FOLDER}/${folder}`),
  TIMED_TEXT_FOLDER,
  LABELS_FOLDER,
];

export const audioOf = (assetId: string | undefined): string => (assetId ? `rbxassetid://${assetId}` : '');

export const pathOf = ({ folder, fileName }: LuauFile): string =>
  folder ? `${SOURCE_FOLDER}/${folder}/${fileName}` : `${SOURCE_FOLDER}/${fileName}`;

const fileOf = (luau: LuauFile): WholeFile => ({ path: pathOf(luau), content: luau.source });

export function renderTake(take: Take, name: string, audio: string): RenderedTake {
  const exported = { take, name, audio, captions: captionsOf(take) };
  const module = { folder: KIND_FOLDERS[take.kind], fileName: `${name}.luau`, source: takeModule(exported) };
  const files = [fileOf(module)];
  if (exported.captions.length > 0) {
    files.push({ path: `${TIMED_TEXT_FOLDER}/${name}.srt`, content: srt(exported.captions) });
    files.push({ path: `${TIMED_TEXT_FOLDER}/${name}.vtt`, content: webVtt(exported.captions) });
  }
  return { take, name, audio, module, files, json: jsonEntry(exported), localized: localizedLines(exported) };
}

/** The cuts of each long recording, for an audio editor. */
function labelFiles(takes: readonly Take[]): WholeFile[] {
  const byRecording = Map.groupBy(takes, (take) => take.recordingId);
  return [...recordingNames(takes)].flatMap(([recordingId, name]) => {
    const regions = byRecording.get(recordingId) ?? [];
    return [
      { path: `${LABELS_FOLDER}/${name}.audacity.txt`, content: writeLabels(regions, 'audacity') },
      { path: `${LABELS_FOLDER}/${name}.reaper.csv`, content: writeLabels(regions, 'reaper') },
    ];
  });
}

type Project = {
  rendered: readonly RenderedTake[];
  takes: readonly Take[];
  lines: readonly Line[];
  player: readonly LuauFile[];
  translations?: Translations;
};

/** The files that speak of the whole project. */
export function projectFiles({ rendered, takes, lines, player, translations = new Map() }: Project): OutputFile[] {
  const shared = [...player, { folder: null, fileName: 'Index.luau', source: indexModule(rendered) }];
  const localized = rendered.flatMap((take) => take.localized);
  return [
    ...shared.map(fileOf),
    { path: 'default.project.json', content: rojoProject() },
    { path: MODEL_FILE, content: robloxModel([...shared, ...rendered.map(({ module }) => module)]) },
    { path: 'subtitles.json', content: jsonDocument(rendered.map(({ json }) => json)) },
    { path: 'localization.csv', content: localizationTable(localized, translations) },
    ...labelFiles(takes),
    { path: 'review.md', content: reviewReport(takes, lines) },
  ];
}
