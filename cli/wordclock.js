#!/usr/bin/env node
// Plain JavaScript with no recent syntax, so that a Node which is too old for the rest can say so.
import { readFileSync } from 'node:fs';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const leastMajor = Number(engines.node.replace('>=', ''));

if (Number.parseInt(process.versions.node, 10) < leastMajor) {
  console.error(`error[node-too-old]: Wordclock needs Node ${leastMajor} or later, and this is ${process.version}.`);
  console.error('  Install a newer one from https://nodejs.org, then try again.');
  process.exitCode = 1;
} else {
  void start();
}

async function start() {
  // Here and not only in main.ts, or Node would load its type stripper for that one file at every start.
  (await import('node:module')).enableCompileCache();
  if (import.meta.url.includes('/node_modules/')) {
    const hook = new URL('strip-types.js', import.meta.url);
    // The workers, which inherit the environment, are TypeScript too.
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS || ''} --import=${hook}`;
    await import(hook);
  }
  await import('./main.ts');
}
