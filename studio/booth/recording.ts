import { closeSync, existsSync, fdatasync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { open, readdir, rm } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { StudioError } from '../../core/problem.ts';
import { pinStars } from '../../db/stars.ts';
import { type Block, framesIn } from '../audio/formats/format.ts';
import { packBlock, WAV_HEADER_BYTES, type WavShape, wavBytes, wavHeader } from '../audio/write-wav.ts';
import { STORE_FOLDER, writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { hashFile } from '../project/scan.ts';

export type SoundFormat = Omit<WavShape, 'frames'>;

/** No converter resolves more. */
const BITS = 24;
/** A WAV's sizes have 32 bits: four hours of 48 kHz stereo. */
const MOST_BYTES = 2 ** 32 - 2;
/** What a power cut can take. A crash of the program takes nothing that was written. */
const SYNC_EVERY_MS = 2000;
/** Scans pass over it, so a file that is still growing is never taken for a take. */
const UNFINISHED_FOLDER = `${STORE_FOLDER}/recording`;

/** Makes a file's folders, none of which may be a link. */
export function pathToCreate(folder: string, file: string): string {
  const parts = file.split('/');
  for (let depth = 1; depth < parts.length; depth++) {
    mkdirSync(writablePath(folder, parts.slice(0, depth).join('/')), { recursive: true });
  }
  return writablePath(folder, file);
}

/** A WAV that is whole after every block. */
export class Recording {
  /** Where it goes when it is finished, relative to the project. */
  readonly file: string;
  /** Null until then. */
  sourceHash: string | null = null;
  readonly #project: Project;
  readonly #descriptor: number;
  readonly #syncTimer: NodeJS.Timeout;
  #shape: WavShape;
  #syncing: Promise<unknown> = Promise.resolve();

  constructor(project: Project, stem: string, format: SoundFormat) {
    this.file = freeName(project.folder, stem, ['', UNFINISHED_FOLDER]);
    this.#project = project;
    this.#shape = { ...format, frames: 0 };
    // Better to learn now than after the session that it has nowhere to go.
    pathToCreate(project.folder, this.file);
    this.#descriptor = openSync(pathToCreate(project.folder, `${UNFINISHED_FOLDER}/${this.file}`), 'wx');
    this.#write(wavHeader(this.#shape, BITS), 0);
    this.#syncTimer = setInterval(() => {
      // A disk that is failing fails the next write too, which is reported.
      this.#syncing = this.#syncing.then(() => promisify(fdatasync)(this.#descriptor)).catch(() => undefined);
    }, SYNC_EVERY_MS);
  }

  /** If this throws, all that was appended before is still whole. */
  append(block: Block): void {
    const shape = { ...this.#shape, frames: this.#shape.frames + framesIn(block) };
    if (wavBytes(shape, BITS) > MOST_BYTES) {
      const message = `${this.file} has reached the 4 GB that a WAV can hold, and has been stopped.`;
      throw new StudioError({ code: 'recording-full', message, fix: 'Start another recording.' });
    }
    const frameBytes = (shape.channels * BITS) / 8;
    const sound = Buffer.alloc(framesIn(block) * frameBytes);
    packBlock(block, sound, BITS);
    // The sound first, so that the header never promises more than is there.
    this.#write(sound, WAV_HEADER_BYTES + this.#shape.frames * frameBytes);
    this.#write(wavHeader(shape, BITS), 0);
    this.#shape = shape;
  }

  /** Moves it into the project, and gives its name there. Null if it holds no sound. */
  async finish(): Promise<string | null> {
    clearInterval(this.#syncTimer);
    await this.#syncing;
    closeSync(this.#descriptor);
    return adopt(this.#project, this.file, (sourceHash) => {
      this.sourceHash = sourceHash;
    });
  }

  #write(bytes: Buffer, position: number): void {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done);
    }
  }
}

/** Brings in the recordings that a crash left unfinished, and gives their names. None may be under way. */
export async function recoverRecordings(project: Project): Promise<string[]> {
  const folder = writablePath(project.folder, UNFINISHED_FOLDER);
  const entries = existsSync(folder) ? await readdir(folder, { recursive: true, withFileTypes: true }) : [];
  const files: string[] = [];
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile() && entry.name.endsWith('.wav'))) {
    const file = await adopt(project, relative(folder, join(parentPath, name)).replaceAll(sep, '/'));
    if (file !== null) files.push(file);
  }
  return files;
}

/** Each step can be done again, so a crash between any two loses nothing. */
async function adopt(project: Project, file: string, onHash?: (sourceHash: string) => void): Promise<string | null> {
  const path = pathToCreate(project.folder, `${UNFINISHED_FOLDER}/${file}`);
  if (!(await seal(path))) {
    await rm(path);
    return null;
  }
  const sourceHash = await hashFile(path);
  pinStars(project.database, { file, sourceHash });
  onHash?.(sourceHash);
  const name = freeName(project.folder, file.replace(/\.wav$/, ''), ['']);
  renameSync(path, pathToCreate(project.folder, name));
  return name;
}

/** Makes the header agree with the sound that reached the disk. False if none did. */
async function seal(path: string): Promise<boolean> {
  await using handle = await open(path, 'r+');
  const soundBytes = (await handle.stat()).size - WAV_HEADER_BYTES;
  if (soundBytes <= 0) return false;
  const { buffer: header } = await handle.read(Buffer.alloc(WAV_HEADER_BYTES), 0, WAV_HEADER_BYTES, 0);
  const format = { channels: header.readUInt16LE(22), sampleRateHz: header.readUInt32LE(24) };
  // A file that lost its header is kept as it is, and reading it says what is wrong.
  if (header.toString('latin1', 36, 40) !== 'data' || header.readUInt16LE(34) !== BITS) return true;
  const shape = { ...format, frames: Math.floor(soundBytes / ((format.channels * BITS) / 8)) };
  await handle.write(wavHeader(shape, BITS), 0, WAV_HEADER_BYTES, 0);
  await handle.truncate(wavBytes(shape, BITS));
  await handle.sync();
  return true;
}

/** A name that no file has under any of these folders. */
function freeName(projectFolder: string, stem: string, folders: readonly string[]): string {
  for (let count = 1; ; count++) {
    const file = count === 1 ? `${stem}.wav` : `${stem} (${count}).wav`;
    if (!folders.some((folder) => existsSync(join(projectFolder, folder, file)))) return file;
  }
}
