/** faster-whisper from PyPI, with its model converted from the checkpoint that Wordclock uses. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Device } from '../../core/transcript.ts';
import { locateWhisper } from '../../native-models/catalogue.ts';
import { type Cost, measureProcess } from './process.ts';

/** PyAV is pinned because its newest release refuses an argument that faster-whisper passes. */
const PACKAGES = ['faster-whisper==1.2.1', 'av==16.1.0', 'transformers', 'torch'];
const HOME = process.env.WORDCLOCK_PEER_HOME ?? join(tmpdir(), 'wordclock-peer');
export const program = (name: string): string =>
  join(HOME, 'venv', process.platform === 'win32' ? 'Scripts' : 'bin', name);

const timed = { start: z.number(), end: z.number(), text: z.string() };
const Segment = z.object({ ...timed, words: z.array(z.object({ ...timed, confidence: z.number() })) });
export type Segment = z.infer<typeof Segment>;

export type PeerRequest = {
  model: string;
  /** `reference`: beam 5, no VAD, no conditioning. `fastest`: greedy and batched. Both time the words. */
  settings: 'reference' | 'fastest';
  language: string;
  files: string[];
  device?: Device;
};

/** Returns each file's segments. Setting up is not timed. */
export async function runPeer({
  model,
  device = 'cpu',
  ...request
}: PeerRequest): Promise<Cost & { heard: Segment[][] }> {
  const precision = device === 'cuda' ? 'float16' : 'int8';
  const input = { ...request, device, precision, model: convert(model, precision), threads: availableParallelism() };
  const { output, ...cost } = await measureProcess(
    program('python'),
    [join(import.meta.dirname, 'peer.py')],
    JSON.stringify(input),
  );
  return { ...cost, heard: z.array(z.array(Segment)).parse(JSON.parse(output)) };
}

export function convert(model: string, precision: string): string {
  const setUp = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { stdio: ['ignore', 2, 2] });
  if (!existsSync(join(HOME, 'venv')))
    setUp(process.platform === 'win32' ? 'python' : 'python3', '-m', 'venv', join(HOME, 'venv'));
  const source = locateWhisper(model);
  const folder = join(HOME, `${source.name}-${precision}`);
  if (existsSync(join(folder, 'model.bin'))) return folder;
  setUp(program('pip'), 'install', '--quiet', ...PACKAGES);
  // By name, because large-v3 needs a file that Wordclock does not fetch. It is the same checkpoint.
  const checkpoint = 'hub' in source ? source.hub.repo : source.folder;
  const copied = ['--copy_files', 'tokenizer.json', 'preprocessor_config.json'];
  setUp(
    program('ct2-transformers-converter'),
    '--model',
    checkpoint,
    '--output_dir',
    folder,
    '--quantization',
    precision,
    '--force',
    ...copied,
  );
  return folder;
}
