/** Finds the archives of the CUDA libraries, with their checksums, in their makers' own indexes. */
import { basename, join } from 'node:path';
import { z } from 'zod';
import { downloadFailed, fetchJson, type RemoteFile } from '../download.ts';
import type { CudaMajor } from './card.ts';
import { SHERPA_VERSION } from './runtime.ts';

export type System = 'linux' | 'win32';

const SHERPA_RELEASE = `https://api.github.com/repos/k2-fsa/sherpa-onnx/releases/tags/v${SHERPA_VERSION}`;
const SHERPA_ENDINGS = { linux: 'linux-x64-gpu.tar.bz2', win32: 'win-x64-cuda.tar.bz2' };
const NVIDIA = 'https://developer.download.nvidia.com/compute';
const NVIDIA_PLATFORMS = { linux: 'linux-x86_64', win32: 'windows-x86_64' };
const CUDA_RELEASES = { 12: '12.9.1', 13: '13.0.2' };
/** The last cuDNN for CUDA 12 that runs on Pascal cards, and one that has a CUDA 13 build. */
const CUDNN_RELEASES = { 12: '9.10.2', 13: '9.14.0' };
/** What ONNX Runtime's CUDA provider links to, and what those open in turn. */
const CUDA_PARTS = ['cuda_cudart', 'cuda_nvrtc', 'libcublas', 'libcufft', 'libcurand', 'libnvjitlink'];

const Release = z.object({
  assets: z.array(
    z.object({ name: z.string(), size: z.number(), digest: z.string().nullish(), browser_download_url: z.url() }),
  ),
});
const Index = z.record(z.string(), z.unknown());
const Archive = z.object({ relative_path: z.string(), sha256: z.string(), size: z.coerce.number() });

export async function listArchives(
  system: System,
  major: CudaMajor,
  folder: string,
  signal: AbortSignal,
): Promise<RemoteFile[]> {
  const remote = (url: string, bytes: number, hex: string): RemoteFile => ({
    url: mirrored(url),
    // The checksum in the name keeps a half-fetched older archive from being resumed as this one.
    path: join(folder, `${hex.replace(/\W/g, '').slice(0, 12)}-${basename(new URL(url).pathname)}`),
    bytes,
    checksum: { algorithm: 'sha256', hex },
  });
  const read = async (url: string, pick: (index: unknown) => RemoteFile[]): Promise<RemoteFile[]> => {
    try {
      return pick(await fetchJson(mirrored(url), signal));
    } catch (error) {
      signal.throwIfAborted();
      throw downloadFailed(mirrored(url), error);
    }
  };
  const fromNvidia = (product: string, release: string, parts: string[], ...keys: string[]): Promise<RemoteFile[]> =>
    read(`${NVIDIA}/${product}/redist/redistrib_${release}.json`, (index) =>
      parts.map((part) => {
        const entry = [part, NVIDIA_PLATFORMS[system], ...keys].reduce(
          (node, key) => Index.parse(node ?? {})[key],
          index,
        );
        if (!entry) throw new Error(`it lists no ${part} for ${NVIDIA_PLATFORMS[system]}`);
        const { relative_path, size, sha256 } = Archive.parse(entry);
        return remote(`${NVIDIA}/${product}/redist/${relative_path}`, size, sha256);
      }),
    );
  const lists = await Promise.all([
    read(SHERPA_RELEASE, (release) => {
      const asset = Release.parse(release).assets.find(
        ({ name }) => name.includes(`-cuda-${major}.x-cudnn-9.x-`) && name.endsWith(SHERPA_ENDINGS[system]),
      );
      if (!asset?.digest?.startsWith('sha256:')) throw new Error(`it lists no CUDA ${major} build with a checksum`);
      return [remote(asset.browser_download_url, asset.size, asset.digest.slice('sha256:'.length))];
    }),
    fromNvidia('cuda', CUDA_RELEASES[major], CUDA_PARTS),
    fromNvidia('cudnn', CUDNN_RELEASES[major], ['cudnn'], `cuda${major}`),
  ]);
  return lists.flat();
}

/** A mirror holds each address under its host's name, as `wget --force-directories` lays them out. */
function mirrored(url: string): string {
  const mirror = process.env.WORDCLOCK_GPU_MIRROR?.replace(/\/+$/, '');
  return mirror ? url.replace(/^https?:\//, mirror) : url;
}
