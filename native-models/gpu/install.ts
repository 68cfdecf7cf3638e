/** Puts the CUDA libraries in the user's data folder. Nothing in the installed app is changed. */
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, statfs } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { sum } from '../../core/hearing/linear.ts';
import { StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { megabytes } from '../../core/progress-text.ts';
import { downloadFiles } from '../download.ts';
import { draftPath, findDrafts } from '../draft.ts';
import { homeFolder } from '../home.ts';
import { listArchives, type System } from './archives.ts';
import type { CudaMajor } from './card.ts';
import { ADDON_FILE, runtimeFolder } from './runtime.ts';
import { isArchive, isLibrary, unpackLibraries } from './unpack.ts';

/** The archives, and the libraries unpacked beside them, are on the disk at once. */
const DISK_PER_ARCHIVE_BYTE = 2.5;
const SHERPA_LIBRARIES = [
  'sherpa-onnx-c-api',
  'onnxruntime',
  'onnxruntime_providers_shared',
  'onnxruntime_providers_cuda',
];

export async function installFromMakers(system: System, major: CudaMajor, job: Job): Promise<void> {
  const downloads = join(homeFolder('cuda'), 'downloads');
  const archives = await listArchives(system, major, downloads, job.signal);
  await mkdir(downloads, { recursive: true });
  const { bavail, bsize } = await statfs(downloads);
  const needed = sum(archives.map(({ path, bytes }) => bytes * (DISK_PER_ARCHIVE_BYTE - Number(existsSync(path)))));
  if (bavail * bsize < needed) {
    const message = `The CUDA libraries need about ${megabytes(needed)} in ${homeFolder('cuda')}, which has ${megabytes(bavail * bsize)} free.`;
    throw new StudioError({
      code: 'disk-full',
      message,
      fix: 'Free some space, or set WORDCLOCK_HOME to a folder on another disk.',
    });
  }
  await downloadFiles(archives, `Downloading CUDA ${major}`, job);
  await assemble(
    system,
    archives.map(({ path }) => path),
    'the downloaded archives',
    job,
  );
  await rm(downloads, { recursive: true, force: true });
}

/** The folder may hold the libraries, their archives or both, at any depth. NVIDIA's may instead be on the system. */
export async function installFromFolder(system: System, folder: string, job: Job): Promise<void> {
  const names = await readdir(folder, { recursive: true }).catch((cause) => {
    throw new StudioError(
      {
        code: 'cuda-folder',
        message: `${folder} cannot be read as a folder.`,
        fix: 'Name the folder that holds the libraries.',
      },
      { cause },
    );
  });
  await assemble(
    system,
    names
      .filter((name) => isLibrary(name) || isArchive(name))
      .sort()
      .map((name) => join(folder, name)),
    folder,
    job,
  );
}

export const removeRuntime = (): Promise<void> => rm(homeFolder('cuda'), { recursive: true, force: true });

export function missingLibraries(system: System, folder: string): string[] {
  return SHERPA_LIBRARIES.map((name) => (system === 'win32' ? `${name}.dll` : `lib${name}.so`)).filter(
    (file) => !existsSync(join(folder, file)),
  );
}

/** The runtime appears whole or not at all, and an earlier one stays until then. */
async function assemble(system: System, sources: string[], origin: string, job: Job): Promise<void> {
  const draft = draftPath(runtimeFolder());
  await mkdir(draft, { recursive: true });
  for (const { path, abandoned } of await findDrafts(runtimeFolder()))
    if (abandoned) await rm(path, { recursive: true, force: true });
  try {
    for (const [done, source] of sources.entries()) {
      job.signal.throwIfAborted();
      job.progress({ phase: 'Unpacking CUDA', done, total: sources.length, unit: 'files' });
      await (isArchive(source)
        ? unpackLibraries(source, draft, job.signal)
        : copyFile(source, join(draft, basename(source)))
      ).catch((cause) => {
        job.signal.throwIfAborted();
        const fix =
          cause.syscall === 'spawn xz'
            ? 'Install xz (the xz-utils package), then try again.'
            : 'Check the file and the free disk space, then try again.';
        throw new StudioError(
          { code: 'cuda-unpack', message: `${source} could not be unpacked: ${cause.message}.`, fix },
          { cause },
        );
      });
    }
    const missing = missingLibraries(system, draft);
    if (missing.length > 0) {
      const fix = "Add the libraries of sherpa-onnx's CUDA release for this system, as docs/gpu.md describes.";
      throw new StudioError({ code: 'cuda-folder', message: `There is no ${missing.join(', ')} in ${origin}.`, fix });
    }
    const addonPackage = `sherpa-onnx-${process.platform === 'win32' ? 'win' : process.platform}-${process.arch}`;
    await copyFile(createRequire(import.meta.url).resolve(`${addonPackage}/${ADDON_FILE}`), join(draft, ADDON_FILE));
    await rm(runtimeFolder(), { recursive: true, force: true });
    await rename(draft, runtimeFolder());
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
