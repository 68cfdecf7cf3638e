import { hash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { safeName } from '../../core/handoff/file-names.ts';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { folderOf } from '../../core/takes/placement.ts';
import { measure } from '../../core/technical/measurements.ts';
import { actorOf, type Manner, mannerOf, recordingsByActor } from '../../core/voice/actors.ts';
import { GENERATED_FOLDER, GENERATED_MARK, type Generation } from '../../core/voice/generated.ts';
import { writtenWords } from '../../core/voice/subtitles.ts';
import { inTransaction } from '../../db/database.ts';
import { addTranscript } from '../../db/transcripts.ts';
import { saveGeneration } from '../../db/voice.ts';
import { Meter } from '../audio/meter.ts';
import { monoWav } from '../audio/mono.ts';
import { problemOf } from '../problem-of.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { scanTakes } from '../project/scan.ts';
import { guardAgainstChange } from '../project/unchanged.ts';
import { mixPieces, OUTPUT_RATE_HZ } from './mixdown.ts';
import type { LinePlan } from './plan.ts';
import { Shelf } from './shelf.ts';

/** Two subtitle lines. More is shown line by line, as a monologue. */
const LONGEST_BARK_CHARACTERS = 160;
const MONOLOGUES = `${GENERATED_FOLDER}/monologues`;

/** A line keeps its file, and so its module's name. No other file is ever written over. */
async function fileFor(project: Project, { line, made }: LinePlan): Promise<string> {
  if (made && [GENERATED_FOLDER, MONOLOGUES].includes(folderOf(made.file))) {
    await guardAgainstChange(project, made)();
    return made.file;
  }
  const stem = `${line.text.length > LONGEST_BARK_CHARACTERS ? MONOLOGUES : GENERATED_FOLDER}/${safeName(line.id)}`;
  for (let copy = 1; ; copy++) {
    const file = `${stem}${copy === 1 ? '' : ` (${copy})`}${GENERATED_MARK}.wav`;
    if (!existsSync(project.audioFile({ file }).path)) return file;
  }
}

/** False if a piece has no checked take yet. */
async function assembleLine(project: Project, shelf: Shelf, plan: LinePlan, manner: Manner): Promise<boolean> {
  const { line, pieces, recipe } = plan;
  const picks = pieces.flatMap((piece) => {
    const pick = shelf.pick(piece);
    return pick ? { piece, ...pick } : [];
  });
  const language = pieces[0]?.voice.casting.language;
  if (!language || picks.length < pieces.length) return false;
  const sounds = await Promise.all(
    picks.map(async ({ piece, take }) => ({ ...(await shelf.soundOf(take)), pauseMs: manner.pausesMs[piece.pause] })),
  );
  const { samples, places } = mixPieces(sounds, manner.loudnessDb);
  const placed = picks.map((pick, at) => ({ ...pick, place: places[at] ?? { startMs: 0, endMs: 0, shiftMs: 0 } }));
  const words = placed.flatMap(({ piece, take, place }) => writtenWords(piece, take.check.times, place.shiftMs, place));
  const generation: Generation = {
    lineKey: line.key,
    lineText: line.text,
    recipe,
    picks: picks.map(({ take }) => take.hash),
    weak: placed
      .filter(({ take, byHand }) => take.faults.length > 0 && !byHand)
      .map(({ take, place: { startMs, endMs } }) => ({
        startMs,
        endMs,
        detail: `The best: ${take.faults.join(', ')}. Heard "${take.check.heard}"`,
      })),
  };

  const wav = await monoWav({ samples, sampleRateHz: OUTPUT_RATE_HZ });
  const shape = { sampleRateHz: OUTPUT_RATE_HZ, channels: 1 };
  const meter = new Meter({ ...shape, frames: samples.length });
  meter.add([samples]);
  const source = {
    ...shape,
    hash: hash('sha256', wav),
    durationMs: places.at(-1)?.endMs ?? 0,
    measurements: measure(meter.readings),
  };
  const file = await fileFor(project, plan);
  for (const folder of new Set([GENERATED_FOLDER, folderOf(file)]))
    mkdirSync(writablePath(project.folder, folder), { recursive: true });
  // Before the file, so that no scan ever finds it without its words or its line.
  inTransaction(project.database, () => {
    const transcript = { words, doubts: [], language, device: 'cpu' as const, acoustics: null };
    addTranscript(project.database, source, transcript, {
      model: 'generated voice',
      settings: JSON.stringify(pieces[0]?.voice.casting),
    });
    saveGeneration(project.database, source.hash, file, generation);
  });
  if (source.hash !== plan.made?.sourceHash || file !== plan.made.file)
    await writeFileAtomic(writablePath(project.folder, file), Buffer.from(wav));
  return true;
}

/** Makes each line's take from its pieces' picks, and takes it into the project. */
export async function assembleLines(
  project: Project,
  plans: readonly LinePlan[],
  job: Job,
): Promise<{ assembled: number; problems: Problem[] }> {
  const result = { assembled: 0, problems: [] as Problem[] };
  if (plans.length === 0) return result;
  const shelf = new Shelf(project);
  const byActor = recordingsByActor(project.takes);
  const everyone = [...byActor.values()].flat();
  const manners = new Map<string, Manner>();
  for (const [done, plan] of plans.entries()) {
    job.signal.throwIfAborted();
    job.progress({ phase: 'Assembling', done, total: plans.length, unit: 'files' });
    const actor = actorOf(plan.line);
    const manner = manners.get(actor) ?? mannerOf(byActor.get(actor) ?? [], everyone);
    manners.set(actor, manner);
    try {
      if (await assembleLine(project, shelf, plan, manner)) result.assembled++;
    } catch (error) {
      const problem = problemOf(error);
      result.problems.push({ ...problem, message: `Line ${plan.line.id}: ${problem.message}` });
    }
  }
  job.progress({ phase: 'Assembling', done: plans.length, total: plans.length, unit: 'files' });
  await scanTakes(project, job);
  // A file whose sound is the same has a new recipe all the same.
  project.reload();
  return result;
}
