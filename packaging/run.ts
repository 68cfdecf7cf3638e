import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const CHECKOUT = join(import.meta.dirname, '..');

/** Gives standard output, and fails with standard error. npm and the launchers are batch files on Windows. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const shell = process.platform === 'win32';
  const [file = '', ...rest] = [program, ...args].map((word) => (shell && word.includes(' ') ? `"${word}"` : word));
  // Not npm's settings for this checkout, which a user's shell would not have.
  const env = Object.entries(process.env).filter(([name]) => !/^npm_config_(ignore_scripts|.*prefix)$/i.test(name));
  return (await promisify(execFile)(file, rest, { cwd, shell, env: Object.fromEntries(env), maxBuffer: 1e8 })).stdout;
}
