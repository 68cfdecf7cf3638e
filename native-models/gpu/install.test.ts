import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { defaultModel } from '../catalogue.ts';
import { homeFolder } from '../home.ts';
import { recordingJob, scratchFolder, serveLoopback } from '../testing/job.ts';
import { installFromFolder, installFromMakers, removeRuntime } from './install.ts';
import { runtimeFolder, SHERPA_VERSION } from './runtime.ts';

// The golden archives are laid out like the real ones, and hold a line of text for each library.
const golden = (name: string) => readFileSync(new URL(`./golden/${name}`, import.meta.url));
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
const installed = (name: string) => readFileSync(join(runtimeFolder(), name));
const large = randomBytes(400_000);
const PARTS = ['cuda_cudart', 'cuda_nvrtc', 'libcublas', 'libcufft', 'libcurand', 'libnvjitlink'];
const NVIDIA = '/developer.download.nvidia.com/compute';

afterEach(() => vi.unstubAllEnvs());

async function startMirror() {
  const files = new Map<string, Uint8Array | string>();
  const publish = (product: string, relative_path: string, bytes: Uint8Array) => {
    files.set(`${NVIDIA}/${product}/redist/${relative_path}`, bytes);
    return { relative_path, sha256: sha256(bytes), size: String(bytes.length) };
  };
  const zip = (name: string) =>
    zipSync({ [`x/bin/x64/${name}.dll`]: large, 'x/include/x.h': large, '../../escaped.dll': Uint8Array.of(1) });
  for (const [major, cuda, cudnn] of [
    [12, '12.9.1', '9.10.2'],
    [13, '13.0.2', '9.14.0'],
  ]) {
    const both = (product: string, part: string) => ({
      windows: publish(product, `${part}-${major}.zip`, zip(`${part}64_${major}`)),
      linux: publish(product, `${part}-${major}.tar.xz`, golden('nvidia.tar.xz')),
    });
    const parts = PARTS.map((part) => {
      const { windows, linux } = both('cuda', part);
      return [part, { 'windows-x86_64': windows, 'linux-x86_64': linux }];
    });
    files.set(
      `${NVIDIA}/cuda/redist/redistrib_${cuda}.json`,
      JSON.stringify({ release_label: cuda, ...Object.fromEntries(parts) }),
    );
    const { windows, linux } = both('cudnn', 'cudnn');
    const variants = { 'windows-x86_64': { [`cuda${major}`]: windows }, 'linux-x86_64': { [`cuda${major}`]: linux } };
    files.set(`${NVIDIA}/cudnn/redist/redistrib_${cudnn}.json`, JSON.stringify({ cudnn: variants }));
  }
  const assets = ['12', '13'].flatMap((major) =>
    ['win-x64-cuda', 'linux-x64-gpu'].map((system) => {
      const [name, bytes] = [
        `sherpa-onnx-v${SHERPA_VERSION}-cuda-${major}.x-cudnn-9.x-onnxruntime1.28.2-${system}.tar.bz2`,
        golden('sherpa.tar.bz2'),
      ];
      files.set(`/github.com/download/${name}`, bytes);
      return {
        name,
        size: bytes.length,
        digest: `sha256:${sha256(bytes)}`,
        browser_download_url: `https://github.com/download/${name}`,
      };
    }),
  );
  files.set(`/api.github.com/repos/k2-fsa/sherpa-onnx/releases/tags/v${SHERPA_VERSION}`, JSON.stringify({ assets }));

  const asked: string[] = [];
  const { url } = await serveLoopback(({ url = '' }, response) => {
    asked.push(url);
    response.writeHead(files.has(url) ? 200 : 404).end(files.get(url));
  });
  vi.stubEnv('WORDCLOCK_GPU_MIRROR', url);
  vi.stubEnv('WORDCLOCK_HOME', scratchFolder());
  return { files, asked };
}

test('the libraries asked for are those of the sherpa-onnx that is installed', () => {
  expect(createRequire(import.meta.url)('sherpa-onnx-node/package.json').version).toBe(SHERPA_VERSION);
});

test.each([12, 13] as const)(
  "Windows' CUDA %i libraries end up side by side, and make large-v3 the default",
  async (major) => {
    const { asked } = await startMirror();
    expect(defaultModel()).toBe('small');
    await installFromMakers('win32', major, recordingJob().job);
    expect(asked.filter((path) => path.endsWith('.bz2'))).toEqual([expect.stringMatching(`cuda-${major}.*win-x64`)]);
    for (const part of [...PARTS, 'cudnn']) expect(installed(`${part}64_${major}.dll`).equals(large)).toBe(true);
    expect(readdirSync(runtimeFolder()).filter((name) => !/\.(dll|so)$/.test(name))).toEqual(['sherpa-onnx.node']);
    // No download is left, and no entry has escaped.
    expect(readdirSync(dirname(homeFolder('cuda')))).toEqual(['cuda']);
    expect(readdirSync(homeFolder('cuda'))).toHaveLength(1);
    expect(defaultModel()).toBe('large-v3');
    await removeRuntime();
    expect(defaultModel()).toBe('small');
  },
);

test.runIf(process.platform === 'linux' && !spawnSync('xz', ['--version']).error)(
  "Linux's keep their links and lose their stubs",
  async () => {
    await startMirror();
    await installFromMakers('linux', 13, recordingJob().job);
    expect(String(installed('libcublas.so.13'))).toBe('real\n');
    expect(readdirSync(runtimeFolder()).filter((name) => /libcuda\.|static/.test(name))).toEqual([]);
  },
);

test('an archive that fails its checksum installs nothing, and a second try fetches only that one', async () => {
  const { files, asked } = await startMirror();
  const path = `${NVIDIA}/cudnn/redist/cudnn-13.zip`;
  const good = files.get(path) as Uint8Array;
  files.set(path, good.with(100, (good[100] ?? 0) ^ 1));
  await expect(installFromMakers('win32', 13, recordingJob().job)).rejects.toMatchObject({
    problem: { code: 'download-corrupt' },
  });
  expect(existsSync(runtimeFolder())).toBe(false);
  files.set(path, good);
  asked.length = 0;
  await installFromMakers('win32', 13, recordingJob().job);
  expect(asked.filter((url) => /\.(zip|bz2)$/.test(url))).toEqual([path]);
});

test('a folder of archives and libraries can be named instead, and a wrong one leaves the install alone', async () => {
  vi.stubEnv('WORDCLOCK_HOME', scratchFolder());
  const [folder, { job }] = [scratchFolder(), recordingJob()];
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin', 'cudnn64_9.dll'), 'cudnn');
  await expect(installFromFolder('win32', folder, job)).rejects.toThrow(/no sherpa-onnx-c-api\.dll, onnxruntime\.dll/);
  copyFileSync(new URL('./golden/sherpa.tar.bz2', import.meta.url), join(folder, 'sherpa.tar.bz2'));
  await installFromFolder('win32', folder, job);

  writeFileSync(join(folder, 'sherpa.tar.bz2'), golden('sherpa.tar.bz2').subarray(0, 150));
  await expect(installFromFolder('win32', folder, job)).rejects.toThrow(/sherpa\.tar\.bz2 could not be unpacked/);
  await expect(installFromFolder('win32', join(folder, 'absent'), job)).rejects.toThrow(/cannot be read as a folder/);
  expect([installed('cudnn64_9.dll'), installed('onnxruntime.dll')].map(String)).toEqual(['cudnn', 'onnxruntime\n']);
});
