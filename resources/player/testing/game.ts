import { readFileSync } from 'node:fs';
import { LuauState } from 'luau-web';
import { luauString } from '../../../core/export/luau.ts';
import { moduleNames } from '../../../core/export/names.ts';
import { audioOf, projectFiles, renderTake } from '../../../core/export/output.ts';
import type { Take } from '../../../core/take.ts';
import { playerFiles } from '../../../studio/output/player-files.ts';

const ENGINE = readFileSync(new URL('engine.luau', import.meta.url), 'utf8');
const GLOBALS = ['game', 'task', 'os', 'utf8', 'Instance', 'UDim2', 'Vector2', 'Color3', 'Enum'];

function graphemeEnds(text: string) {
  let bytes = 0;
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => (bytes += Buffer.byteLength(segment))).join();
}

// One state for the file: the VM's heap is fixed, and destroying a state breaks later ones.
const state = await LuauState.createAsync({ graphemeEnds });

/** The VM has no `require`, so each file becomes a function in a tree like the one Rojo builds. */
function mount(path: string, source: string) {
  const steps = path.replace(/(\.client)?\.luau$/, '').split('/');
  const body = source.replace(/^export type/gm, 'type');
  return `mount({ ${steps.slice(1).map(luauString)} }, function(script)\n${body}\nend)`;
}

const PRELUDE = `
local engine = (function()\n${ENGINE}\nend)()
local ${GLOBALS} = ${GLOBALS.map((name) => `engine.globals.${name}`)}
local root = {}
engine.services.ReplicatedStorage = { Wordclock = root }
local function require(module)
	module.value = module.value or module.load(module)
	return module.value
end
local function mount(steps, load)
	local node = root
	for _, step in steps do
		node[step] = node[step] or { Parent = node }
		node = node[step]
	end
	node.load = load
end
local function json(value)
	if type(value) == "string" then
		return '"' .. value:gsub('[%c"\\\\]', function(c) return string.format("\\\\u%04x", c:byte()) end) .. '"'
	elseif type(value) ~= "table" then
		return if value == nil then "null" else tostring(value)
	end
	local isList, parts = value[1] ~= nil or next(value) == nil, {}
	for key, item in value do
		table.insert(parts, if isList then json(item) else json(tostring(key)) .. ":" .. json(item))
	end
	return (if isList then "[%s]" else "{%s}"):format(table.concat(parts, ","))
end`;

/**
 * Runs a script in a real Luau VM, in a fresh game that holds the shipped player and these takes' generated modules,
 * and returns its result. An uploaded take's asset id is its take id, and its audio lasts as long as the take.
 */
export async function inGame(takes: Take[], script: string, { isUploaded = true } = {}) {
  const names = moduleNames(takes);
  const rendered = takes.map((take) =>
    renderTake(take, names.get(take.id) ?? '', audioOf(isUploaded ? String(take.id) : undefined)),
  );
  const files = [
    ...rendered.flatMap((r) => r.files),
    ...projectFiles({ rendered, takes, lines: [], player: playerFiles() }),
  ];
  const source = [
    PRELUDE,
    ...files.filter(({ path }) => path.endsWith('.luau')).map(({ path, content }) => mount(path, String(content))),
    ...takes.map(
      ({ id, startMs, endMs }) => `engine.assets["rbxassetid://${id}"] = { length = ${(endMs - startMs) / 1000} }`,
    ),
    ...['Index', 'Subtitles', 'SubtitleController', 'CutscenePlayer'].map(
      (name) => `local ${name} = require(root.${name})`,
    ),
    `return json((function()\n${script}\nend)())`,
  ].join('\n');
  const [result] = await state.loadstring(source, 'game', true)();
  return JSON.parse(result);
}

/** Compiles a file exactly as it is written. Throws if it cannot. */
export function compile(source: string) {
  state.loadstring(source, 'file', true);
}
