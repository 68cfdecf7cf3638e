/** Takes the shared libraries out of an archive and lays them side by side, whatever folders they were in. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, type WriteStream } from 'node:fs';
import { rm, symlink } from 'node:fs/promises';
import { join, win32 } from 'node:path';
import { Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { Unzip, UnzipInflate } from 'fflate';
import { Parser, type ReadEntry } from 'tar';
import unbzip2 from 'unbzip2-stream';

export const isArchive = (path: string): boolean => /\.(zip|tar\.bz2|tar\.xz)$/i.test(path);

/** NVIDIA's `stubs` are empty stand-ins for linking, and would hide the real libraries and the driver. */
export const isLibrary = (path: string): boolean =>
  /\.(dll|so(\.\d+)*)$/i.test(path) && !/(^|[\\/])(stubs|win32)[\\/]/i.test(path);

/** Splits at both kinds of slash, so that no entry can name a place outside the folder. */
const bareName = (path: string): string => win32.basename(path);

export async function unpackLibraries(archive: string, folder: string, signal: AbortSignal): Promise<void> {
  const outputs: Promise<void>[] = [];
  const links = new Map<string, string>();
  const create = (path: string): WriteStream => {
    const output = createWriteStream(join(folder, bareName(path)), { signal });
    const written = finished(output);
    // Awaited below. This only keeps an early failure from counting as unhandled.
    written.catch(() => undefined);
    outputs.push(written);
    return output;
  };
  if (/\.zip$/i.test(archive)) await readZip(archive, create, signal);
  else {
    await readTar(archive, signal, (entry) => {
      if (isLibrary(entry.path) && entry.type === 'File') return void entry.pipe(create(entry.path));
      if (isLibrary(entry.path) && entry.linkpath && isLibrary(entry.linkpath))
        links.set(bareName(entry.path), bareName(entry.linkpath));
      entry.resume();
    });
  }
  await Promise.all(outputs);
  for (const [name, target] of links) {
    if (name === target) continue;
    await rm(join(folder, name), { force: true });
    await symlink(target, join(folder, name));
  }
}

async function readZip(archive: string, create: (path: string) => WriteStream, signal: AbortSignal): Promise<void> {
  let output: WriteStream | undefined;
  const zip = new Unzip((file) => {
    const own = isLibrary(file.name) ? create(file.name) : undefined;
    output = own;
    file.ondata = (error, data, isLast) => {
      if (error) throw error;
      own?.[isLast ? 'end' : 'write'](data);
    };
    // A file that is never started is kept in memory instead.
    file.start();
  });
  zip.register(UnzipInflate);
  for await (const chunk of createReadStream(archive, { signal })) {
    zip.push(chunk);
    if (output?.writableNeedDrain) await once(output, 'drain');
  }
  zip.push(new Uint8Array(), true);
}

async function readTar(archive: string, signal: AbortSignal, onReadEntry: (entry: ReadEntry) => void): Promise<void> {
  const parser = new Parser({ strict: true, onReadEntry });
  const sink = new Writable({
    write: (chunk, _, done) => void (parser.write(chunk) ? done() : parser.once('drain', () => done())),
    final: (done) => void parser.once('end', () => done()).end(),
  });
  parser.on('error', (error) => sink.destroy(error));
  if (/\.bz2$/i.test(archive)) return pipeline(createReadStream(archive), unbzip2(), sink, { signal });
  // Only Linux's archives are xz, and its own decoder is many times faster than one in JavaScript.
  const xz = spawn('xz', ['--decompress', '--stdout', '--', archive], { stdio: ['ignore', 'pipe', 'ignore'], signal });
  const [[status]] = await Promise.all([once(xz, 'close'), pipeline(xz.stdout, sink, { signal })]);
  if (status !== 0) throw new Error('xz could not read it');
}
