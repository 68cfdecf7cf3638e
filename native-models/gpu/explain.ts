import type { Problem } from '../../core/problem.ts';

const REINSTALL = 'Run "wordclock gpu install" again, or press Install in Settings.';
export const UPDATE_DRIVER = "Install NVIDIA's current driver and restart the computer.";

/** The wording of CUDA, ONNX Runtime, sherpa-onnx and the system loaders. The first that matches wins. */
const CAUSES: [pattern: RegExp, message: string, fix: string][] = [
  [
    /out of memory|Failed to allocate memory|ALLOC_FAILED/i,
    'The graphics card ran out of memory.',
    'Close other programs that use it, or choose the turbo or small model.',
  ],
  [
    /driver version is insufficient|libcuda\.so|nvcuda\.dll|forward compatibility/i,
    'The NVIDIA driver is missing or too old.',
    UPDATE_DRIVER,
  ],
  [
    /no CUDA-capable device/i,
    'No NVIDIA card was found.',
    'Check that the card is enabled, and that CUDA_VISIBLE_DEVICES does not hide it.',
  ],
  [
    /no kernel image|unsupported toolchain/i,
    'The installed CUDA libraries do not support this card.',
    `${UPDATE_DRIVER} ${REINSTALL}`,
  ],
  [/([\w.+-]+\.so[\d.]*): cannot open shared object/, 'The library $1 is missing.', REINSTALL],
  [/([\w.+-]+\.dll)"? (?:which is missing|is not found)/i, 'The library $1 is missing.', REINSTALL],
  [
    /SHERPA_ONNX_ENABLE_GPU|Available providers: (?!.*CUDA)/,
    'The installed sherpa-onnx libraries are not a CUDA build.',
    REINSTALL,
  ],
];

/** Turns a worker's log into what is wrong and how to fix it. */
export function explainCudaFailure(log: string): Problem {
  for (const [pattern, message, fix] of CAUSES) {
    const match = pattern.exec(log);
    if (match) return { code: 'cuda-failed', message: message.replace('$1', match[1] ?? ''), fix };
  }
  const message = `CUDA did not start: ${log.trim().split('\n').at(-1)}`;
  return { code: 'cuda-failed', message, fix: 'Run "wordclock doctor" to check the driver and the libraries.' };
}
