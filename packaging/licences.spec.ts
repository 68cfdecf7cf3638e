import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { CHECKOUT } from './run.ts';

const PERMISSIVE = /\b(MIT|ISC|Apache-2\.0|BSD-[23]-Clause|BlueOak-1\.0\.0)\b/;

const read = (file: string) => readFileSync(join(CHECKOUT, file), 'utf8');

test('every dependency, and every licence that asks more than a notice, is in docs/licences.md', () => {
  const { '': root, ...installed } = JSON.parse(read('package-lock.json')).packages;
  const shipped = Object.entries<{ dev?: true; license?: string }>(installed)
    .filter(([, { dev }]) => !dev)
    .map(([path, { license = '' }]) => ({ name: path.replace(/.*node_modules\//, ''), license }));
  expect(shipped.filter(({ license }) => /\bA?GPL/.test(license))).toEqual([]);

  const page = read('docs/licences.md');
  const unusual = shipped.filter(({ license }) => !PERMISSIVE.test(license)).map(({ name }) => name);
  expect([...Object.keys(root.dependencies), ...unusual].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
