import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { buildCorpus } from './build.ts';
import { SETS, type SetName } from './debian.ts';
import { buildTimed } from './timed.ts';

const USAGE = `npm run bench -- corpus SOURCE FOLDER [--part tune|report|all] [--seed N]
  SOURCE is one of ${Object.keys(SETS).join(', ')} (needs apt-get, dpkg and ffmpeg):
    [--takes 150] [--scope-size 10] [--improvise SHARE] [--join SHORTEST-LONGEST]
  or a folder of word-timed speech with a words.jsonl: [--disturbed]`;

const Options = z.object({
  part: z.enum(['tune', 'report', 'all']).default('all'),
  takes: z.coerce.number().int().positive().default(150),
  'scope-size': z.coerce.number().int().positive().default(10),
  improvise: z.coerce.number().min(0).max(1).default(0),
  join: z
    .string()
    .transform((range) => range.split('-').map(Number))
    .pipe(z.tuple([z.number(), z.number()]))
    .nullable()
    .default(null),
  seed: z.coerce.number().default(1),
});

/** Builds a project of real voices, and its answers. */
export async function run(args: string[]): Promise<void> {
  const texts = Object.fromEntries(Object.keys(Options.shape).map((name) => [name, { type: 'string' } as const]));
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...texts, disturbed: { type: 'boolean' } },
  });
  const [source = '', folder] = positionals;
  if (!folder || !(source in SETS || existsSync(join(source, 'words.jsonl')))) throw new Error(USAGE);
  if (existsSync(join(folder, 'project'))) throw new Error(`${folder} already holds a project.`);
  const options = Options.parse(values);
  const takes =
    source in SETS
      ? await buildCorpus(source as SetName, folder, { ...options, scopeSize: options['scope-size'] })
      : await buildTimed(source, folder, options.part, values.disturbed === true, options.seed);
  console.log(`${takes} takes in ${join(folder, 'project')}`);
}
