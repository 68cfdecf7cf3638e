import { readdirSync } from 'node:fs';

const names = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);
const [name = '', ...args] = process.argv.slice(2);

if (names.includes(name)) {
  const { run }: { run: (args: string[]) => Promise<void> } = await import(`./${name}/run.ts`);
  await run(args);
} else {
  console.error(`Usage: npm run bench -- ${names.join('|')} [options]\ndocs/benchmarks.md says what each measures.`);
  process.exitCode = 1;
}
