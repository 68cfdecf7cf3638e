import { TAKE_KINDS } from '../take.ts';
import { confirmedLine, type ExportedTake, KIND_FOLDERS } from './exported-take.ts';
import { LUAU_HEADER, luauString, luauTable, seconds } from './luau.ts';

type IndexedTake = Omit<ExportedTake, 'captions'>;

function nameField({ take, name, audio }: IndexedTake): string {
  const module = `require(script.Parent.${KIND_FOLDERS[take.kind]}.${name})`;
  if (take.kind !== 'cutscene') return `${name} = ${module}`;
  // A cutscene's own table has seconds for keys and no room for anything else.
  const fields = [
    `Audio = ${luauString(audio)}`,
    `Length = ${seconds(take.endMs - take.startMs)}`,
    `Lines = ${module}`,
  ];
  return `${name} = ${luauTable(fields, 1)}`;
}

function lineFields(takes: readonly IndexedTake[]): string[] {
  return takes.flatMap(({ take, name }) => {
    const line = confirmedLine(take);
    if (!line || take.role !== 'chosen' || take.kind === 'cutscene') return [];
    return [`[${luauString(line.id)}] = ${KIND_FOLDERS[take.kind]}.${name}`];
  });
}

/** Plain `require`s in table literals, so that Studio completes the names and the type checker catches a lost one. */
export function indexModule(takes: readonly IndexedTake[]): string {
  const kinds = TAKE_KINDS.map((kind) => {
    const fields = takes.filter(({ take }) => take.kind === kind).map(nameField);
    return `local ${KIND_FOLDERS[kind]} = ${luauTable(fields, 0)}\n`;
  });
  return `${LUAU_HEADER}local Subtitles = require(script.Parent.Subtitles)

${kinds.join('\n')}
-- The chosen take of each script line, by id. A line with no take, or whose match waits for review, is absent.
local Lines: { [string]: Subtitles.SubtitleSession? } = ${luauTable(lineFields(takes), 0)}

return { Barks = Barks, Cutscenes = Cutscenes, Monologues = Monologues, Lines = Lines }
`;
}
