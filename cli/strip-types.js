// Node runs TypeScript everywhere but under node_modules, so there this strips Wordclock's own types with Node's own
// library. Compiling on install is no way round: npm cannot run a build for a global install from git.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire, registerHooks } from 'node:module';
import { join } from 'node:path';
import envPaths from 'env-paths';

const PACKAGE_URL = new URL('..', import.meta.url).href;
const CACHE = join(process.env.WORDCLOCK_HOME || envPaths('wordclock', { suffix: '' }).cache, 'code');
const require = createRequire(import.meta.url);

function stripped(source) {
  const path = join(CACHE, hash('sha256', source));
  if (existsSync(path)) return readFileSync(path, 'utf8');
  const { code } = require('amaro').transformSync(source, { mode: 'strip-only' });
  try {
    mkdirSync(CACHE, { recursive: true });
    require('write-file-atomic').sync(path, code);
  } catch {
    // With a read-only home folder, as on a job runner, every start is merely slower.
  }
  return code;
}

registerHooks({
  load(url, context, nextLoad) {
    if (!url.startsWith(PACKAGE_URL) || !url.endsWith('.ts')) return nextLoad(url, context);
    return { format: 'module', source: stripped(readFileSync(new URL(url), 'utf8')), shortCircuit: true };
  },
});
