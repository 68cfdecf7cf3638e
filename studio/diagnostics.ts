import { existsSync, readFileSync } from 'node:fs';
import { cpus, freemem, release, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import writeFileAtomic from 'write-file-atomic';
import { countsOf } from '../core/counts.ts';
import { databaseFacts } from '../db/facts.ts';
import { describeModel, expectedDevice, MODEL_NAMES } from '../native-models/catalogue.ts';
import { findCard } from '../native-models/gpu/card.ts';
import { logPaths } from './log.ts';
import type { Project } from './project/project.ts';
import { VERSION } from './version.ts';

async function systemFacts(): Promise<object> {
  return {
    wordclock: VERSION,
    node: process.versions.node,
    electron: process.versions.electron ?? null,
    system: `${process.platform} ${release()} ${process.arch}`,
    processor: cpus()[0]?.model,
    cores: cpus().length,
    memoryBytes: { total: totalmem(), free: freemem() },
    card: await findCard(),
    device: expectedDevice(),
    models: MODEL_NAMES.filter((name) => describeModel(name).installed),
  };
}

/** Each field is chosen here, so that nothing a later release stores can slip in. */
function projectFacts({ database, settings, takes, records }: Project): object {
  const { minScore, minMargin, minConfidence } = settings;
  const modelName = (model: string): string => (MODEL_NAMES.includes(model) ? model : 'a folder');
  return {
    database: databaseFacts(database),
    settings: { minScore, minMargin, minConfidence },
    kinds: countsOf(takes.map(({ kind }) => kind)),
    reviews: countsOf(takes.map(({ review }) => review)),
    flags: countsOf(takes.flatMap(({ flags }) => flags.map(({ reason }) => reason))),
    problems: countsOf(records.flatMap(({ problem }) => problem?.code ?? [])),
    heardBy: countsOf(
      records.flatMap(({ hearing }) =>
        hearing ? `${modelName(hearing.model)}, ${hearing.language}, ${hearing.device}` : [],
      ),
    ),
  };
}

/** Writes a zip file for a bug report into `folder`, and gives its path. It holds no key, dialogue or file name. */
export async function saveDiagnostics(folder: string, project: Project | null): Promise<string> {
  const report = { system: await systemFacts(), project: project && projectFacts(project) };
  const logs = logPaths()
    .filter(existsSync)
    .map((path) => [basename(path), readFileSync(path)]);
  const zip = zipSync({ 'report.json': strToU8(JSON.stringify(report, null, 2)), ...Object.fromEntries(logs) });
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const path = join(folder, `wordclock-diagnostics-${time}.zip`);
  await writeFileAtomic(path, Buffer.from(zip));
  return path;
}
