import { cutsceneEntries } from '../timing/cutscene.ts';
import type { PacedWord } from '../timing/pace.ts';
import { barkSession, monologueSession } from '../timing/session.ts';
import type { ExportedTake } from './exported-take.ts';
import { LUAU_HEADER, luauString, luauTable, seconds } from './luau.ts';

function wordEntry({ text, durationMs, delayMs, attached }: PacedWord): string {
  const timing = `Duration = ${seconds(durationMs)}, Delay = ${seconds(delayMs)}`;
  return `{ Text = ${luauString(text)}, ${timing}${attached ? ', Attached = true' : ''} }`;
}

function sessionFields({ take, audio, captions }: ExportedTake): string[] {
  const nodes = take.kind === 'bark' ? barkSession(captions) : monologueSession(captions);
  return nodes.map((node, index) => {
    const fields = [
      ...(index === 0 ? [`Audio = ${luauString(audio)}`] : []),
      `Nodes = ${luauTable(node.words.map(wordEntry), 2)}`,
      ...(take.kind === 'bark' ? [] : [`Delay = ${seconds(node.delayMs)}`]),
    ];
    return `[${index + 1}] = ${luauTable(fields, 1)}`;
  });
}

function cutsceneFields({ captions }: ExportedTake): string[] {
  return cutsceneEntries(captions).map(({ startMs, text }) => `[${seconds(startMs)}] = ${luauString(text)}`);
}

/** The field names and layout are fixed, because games already read them. */
export function takeModule(exported: ExportedTake): string {
  const isCutscene = exported.take.kind === 'cutscene';
  const table = luauTable(isCutscene ? cutsceneFields(exported) : sessionFields(exported), 0);
  const mark = exported.take.generated ? '-- The voice is synthetic: no actor has recorded this line.\n' : '';
  return `${LUAU_HEADER}${mark}local Subtitles = require(script.Parent.Parent.Subtitles)

local ${exported.name}: Subtitles.${isCutscene ? 'CutsceneLines' : 'SubtitleSession'} = ${table}

return ${exported.name}
`;
}
