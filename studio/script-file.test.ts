import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readScript } from './script-file.ts';

async function projectWith(files: Record<string, string | Uint8Array>) {
  const root = await mkdtemp(join(tmpdir(), 'wordclock-script-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const folder = join(root, 'project');
  await mkdir(folder);
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return folder;
}

test.each([
  [{ 'Script.CSV': '\ufefftext\nHalt!', 'ideas.txt': 'No.' }, null, 'Script.CSV'],
  [{ 'barks.txt': 'Halt!', 'README.md': 'No.', 'LICENSE.txt': 'No.', '._barks.txt': '' }, null, 'barks.txt'],
  [{ 'script.md': 'No.', 'final.md': 'Halt!' }, 'final.md', 'final.md'],
])('the script is found among other files (%#)', async (files, named, file) => {
  expect(await readScript(await projectWith(files), named)).toMatchObject({ file, lines: [{ text: 'Halt!' }] });
});

test.each([
  ['script-missing', { 'README.md': 'Hello.' }, null],
  ['script-not-found', { 'script.md': 'Halt!' }, 'final.md'],
  ['script-ambiguous', { 'script.md': 'Halt!', 'script.csv': 'text\nHalt!' }, null],
  ['script-format', { 'script.pdf': '%PDF' }, null],
  ['script-damaged', { 'script.xlsx': 'id,text\n1,Halt!' }, null],
  ['script-damaged', { 'script.docx': 'PK' }, null],
  ['script-encoding', { 'script.txt': Buffer.from('Café', 'latin1') }, null],
  ['script-outside-project', { '../private.txt': 'Secret.' }, '../private.txt'],
])('%s is reported', async (code, files, named) => {
  await expect(readScript(await projectWith(files), named)).rejects.toMatchObject({ problem: { code } });
});

test.skipIf(process.platform === 'win32')('a link cannot bring in a file from outside the project', async () => {
  const folder = await projectWith({ '../private.txt': 'Secret.' });
  await symlink('../private.txt', join(folder, 'script.txt'));
  await expect(readScript(folder, null)).rejects.toMatchObject({ problem: { code: 'script-outside-project' } });
});
