import type { Command } from 'commander';
import type { OutputOf } from '../studio/studio.ts';
import { withStudio } from './session.ts';
import { print } from './summary.ts';

const MARKS = { good: 'ok', note: 'note', fault: 'FAULT' };

function printFindings({ findings }: OutputOf<'checkGpu'>): void {
  print(
    findings.flatMap(({ state, message, fix }) => [
      `${MARKS[state].padEnd(7)}${message}`,
      ...(fix ? [`       ${fix}`] : []),
    ]),
  );
  if (findings.some(({ state }) => state === 'fault')) process.exitCode = 1;
}

export function addGpuCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the graphics card, its driver and the CUDA libraries')
    .action(() => withStudio(async (call) => printFindings(await call('checkGpu', {}))));

  const gpu = program.command('gpu').description('set up transcription on an NVIDIA card');
  gpu
    .command('install')
    .description("fetch sherpa-onnx's and NVIDIA's CUDA libraries (about 3 GB), and try them")
    .option('--from <folder>', 'take the libraries, or their archives, from this folder')
    .action((options: { from?: string }) =>
      withStudio(async (call) => printFindings(await call('installGpu', options))),
    );
  gpu
    .command('remove')
    .description('delete the CUDA libraries')
    .action(() =>
      withStudio(async (call) => {
        await call('removeGpu', {});
        print(['The CUDA libraries are removed. Whisper runs on the CPU.']);
      }),
    );
}
