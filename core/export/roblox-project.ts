/** The folder that a game gets, under ReplicatedStorage. */
const ROOT_NAME = 'Wordclock';

/** Rojo turns everything in here into instances, so reports and other exports stay outside it. */
export const SOURCE_FOLDER = 'src';

export const MODEL_FILE = `${ROOT_NAME}.rbxmx`;

/** A Luau file, named as Rojo reads it. The folder is one level deep, or null for the top. */
export type LuauFile = { folder: string | null; fileName: string; source: string };

export function rojoProject(): string {
  const tree = { $className: 'DataModel', ReplicatedStorage: { [ROOT_NAME]: { $path: SOURCE_FOLDER } } };
  return `${JSON.stringify({ name: ROOT_NAME, tree }, null, 2)}\n`;
}

const cdata = (text: string): string => `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;

/** Names are identifiers and unique, so they need no escaping and serve as referents that no other file shifts. */
function openItem(className: string, name: string, properties = ''): string {
  const nameProperty = `<string name="Name">${name}</string>`;
  return `<Item class="${className}" referent="RBX${className}${name}"><Properties>${nameProperty}${properties}</Properties>`;
}

function scriptItem({ fileName, source }: LuauFile): string {
  const className = fileName.endsWith('.client.luau') ? 'LocalScript' : 'ModuleScript';
  const name = fileName.slice(0, fileName.indexOf('.'));
  return `${openItem(className, name, `<ProtectedString name="Source">${cdata(source)}</ProtectedString>`)}</Item>\n`;
}

/** The same tree as the Rojo project, as one model to drag into Studio. In pieces, since it can run to megabytes. */
export function* robloxModel(files: readonly LuauFile[]): Generator<string> {
  yield `<roblox version="4">\n${openItem('Folder', ROOT_NAME)}\n`;
  for (const [folder, members] of Map.groupBy(files, (file) => file.folder)) {
    if (folder) yield `${openItem('Folder', folder)}\n`;
    for (const file of members) yield scriptItem(file);
    if (folder) yield '</Item>\n';
  }
  yield '</Item>\n</roblox>\n';
}
