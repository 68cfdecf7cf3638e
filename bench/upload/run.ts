import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { labelOf } from '../../core/upload/names.ts';
import { audioOfRows, type PlanRow } from '../../core/upload/plan.ts';
import { tone, wav } from '../../studio/audio/testing/make-audio.ts';
import { Project } from '../../studio/project/project.ts';
import { Batch } from '../../studio/roblox/batch.ts';
import { Connection } from '../../studio/roblox/connection.ts';
import { endpointOf } from '../../studio/roblox/endpoint.ts';
import type { Link } from '../../studio/roblox/follow.ts';
import { Journal } from '../../studio/roblox/journal.ts';
import type { Payload } from '../../studio/roblox/open-cloud.ts';
import { surveyTakes } from '../../studio/roblox/plan.ts';
import { startRehearsal } from '../../studio/roblox/rehearsal/server.ts';
import { addTakes, quietJob } from '../../studio/roblox/testing/project.ts';
import { uploadTakes } from '../../studio/roblox/upload-takes.ts';
import { timeReading } from './reading.ts';

const GROUP = '1';

type Sender = (project: Project, link: Link, rows: PlanRow[]) => Promise<unknown>;

const together =
  (mostAtOnce?: number): Sender =>
  (project, link, rows) =>
    uploadTakes(project, link, { group: GROUP, audio: audioOfRows(rows), mostAtOnce }, quietJob());

/** Each file is sent, and its id read, before the next. It is spared the checks of the key and the quota. */
const oneAtATime: Sender = async (project, link, rows) => {
  for (const row of rows) {
    const { take } = project.entry(row.takeId);
    const audio = row.audio ?? '';
    const load = async (): Promise<Payload> => ({
      bytes: await readFile(project.audioFile(take).path),
      mediaType: 'audio/wav',
    });
    const batch = new Batch({ ...link, group: GROUP, job: quietJob(), mostAtOnce: 1, readQuota: async () => null });
    await batch.send([{ audio, file: take.file, label: labelOf(take, audio), load }]);
  }
};

async function timeUpload(takes: number, latencyMs: number, send: Sender): Promise<Record<string, number>> {
  const folder = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  const project = new Project(folder);
  const server = await startRehearsal({ latencyMs });
  try {
    const files = Array.from({ length: takes }, (_, i) => [
      `boat/${i}.wav`,
      wav({ rate: 48_000, channels: [tone(200 + i, 3)] }),
    ]);
    await addTakes(project, Object.fromEntries(files));
    const link = {
      connection: new Connection(endpointOf(server.url), 'bench'),
      journal: new Journal(project, 'rehearsal'),
    };
    const startMs = performance.now();
    const { rows } = await surveyTakes(project, link.journal, GROUP, quietJob());
    await send(project, link, rows);
    return {
      seconds: Math.round((performance.now() - startMs) / 10) / 100,
      'ids journalled': link.journal.read().uploads.filter((upload) => upload.assetId).length,
      'assets created': server.cloud.assets.length,
      'requests refused': server.log.filter(({ status }) => status !== 200).length,
    };
  } finally {
    await server.close();
    project.close();
    rmSync(folder, { recursive: true });
  }
}

/** Times an upload of 3 s barks to the rehearsal server (`--takes 74 --latency 200`), or with `--reading`, decoding. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      takes: { type: 'string', default: '74' },
      latency: { type: 'string', default: '200' },
      reading: { type: 'boolean' },
    },
  });
  if (values.reading) return timeReading();
  const [takes, latencyMs] = [Number(values.takes), Number(values.latency)];
  console.table({
    'one at a time': await timeUpload(takes, latencyMs, oneAtATime),
    'one at a time, polling meanwhile': await timeUpload(takes, latencyMs, together(1)),
    'as shipped': await timeUpload(takes, latencyMs, together()),
  });
}
