import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

export type Cost = {
  seconds: number;
  /** Of the process and its descendants. Next to `seconds`, it shows whether anything else took the cores. */
  cpuSeconds: number;
  /** The highest sum of resident memory over the process and its descendants. Zero where there is no /proc. */
  peakBytes: number;
};

const SAMPLE_EVERY_MS = 100;
const TICKS_PER_SECOND = 100;

/** Runs a program to its end, timing it from the outside. */
export async function measureProcess(
  command: string,
  args: string[],
  input = '',
  env = process.env,
): Promise<Cost & { output: string }> {
  const [startedAtMs, cpuBefore] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(command, args, { env });
  child.stdin.end(input);
  let peakBytes = 0;
  const sampler = setInterval(() => {
    peakBytes = Math.max(peakBytes, residentBytes(String(child.pid)));
  }, SAMPLE_EVERY_MS);
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).finally(() => clearInterval(sampler));
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${errors.slice(-2000)}`);
  return {
    output,
    seconds: (performance.now() - startedAtMs) / 1000,
    cpuSeconds: childrenCpuSeconds() - cpuBefore,
    peakBytes,
  };
}

function childrenCpuSeconds(): number {
  if (process.platform !== 'linux') return 0;
  const [user, system] = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ')
    .slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

export function residentBytes(pid: string): number {
  try {
    const own = 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    // Node starts its children from the main thread.
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((total, child) => total + residentBytes(child), own);
  } catch {
    return 0;
  }
}
