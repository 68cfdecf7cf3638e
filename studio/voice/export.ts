import { nameGiver } from '../../core/handoff/file-names.ts';
import type { Job } from '../../core/progress.ts';
import { GENERATED_MARK } from '../../core/voice/generated.ts';
import type { ExportFormat } from '../../core/voice/steps.ts';
import { atRate, monoWav, readMono } from '../audio/mono.ts';
import { FOR_PLAYERS } from '../audio/resample.ts';
import { writeQoa } from '../audio/write-qoa.ts';
import { writeVorbis } from '../audio/write-vorbis.ts';
import { type Handoff, writeFolder } from '../handoff/write-folder.ts';
import type { Project } from '../project/project.ts';
import { OUTPUT_RATE_HZ } from './mixdown.ts';

/** About 100 kbit/s for one channel. */
const VORBIS_QUALITY = 6;

const ENCODERS: Record<ExportFormat, (samples: Float32Array) => Uint8Array | Promise<Uint8Array>> = {
  wav: (samples) => monoWav({ samples, sampleRateHz: OUTPUT_RATE_HZ }),
  ogg: (samples) =>
    writeVorbis({ sampleRateHz: OUTPUT_RATE_HZ, channels: 1, frames: samples.length }, [[samples]], VORBIS_QUALITY),
  qoa: writeQoa,
};

/** Writes the generated takes in use to `out/voice-FORMAT/`, named by line. */
export function exportVoice(project: Project, format: ExportFormat, job: Job): Promise<Handoff> {
  const inUse = new Map(
    project.takes.filter((take) => take.generated && take.role === 'chosen').map((take) => [take.line?.key, take]),
  );
  const nameOf = nameGiver();
  const files = project.lines.flatMap((line) => {
    const [stem, take] = [nameOf(line.id), inUse.get(line.key)];
    if (!take) return [];
    const content = async (): Promise<Uint8Array> =>
      ENCODERS[format](atRate(await readMono(project.audioFile(take), take), OUTPUT_RATE_HZ, FOR_PLAYERS));
    return { name: `${stem}${GENERATED_MARK}.${format}`, content };
  });
  return writeFolder(project.folder, `voice-${format}`, files, job);
}

/** Each report has a folder of its own, since a folder is made to hold exactly what is written to it. */
export async function writeReport(project: Project, name: string, rows: readonly string[], job: Job): Promise<Handoff> {
  const content = (): Uint8Array => new TextEncoder().encode(`${rows.join('\n')}\n`);
  return writeFolder(project.folder, `voice-${name}`, [{ name: `${name}.md`, content }], {
    ...job,
    progress: () => {},
  });
}
