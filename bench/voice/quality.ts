/** Runs `voice` on the paragraphs, then asks how good its picks are and whether it catches planted faults. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import Papa from 'papaparse';
import { sum } from '../../core/hearing/linear.ts';
import { MODEL_SAMPLE_RATE_HZ, type Transcript } from '../../core/transcript.ts';
import { errorsOf } from '../../core/voice/errors.ts';
import { bestOf, judgeTakes, percent } from '../../core/voice/judge.ts';
import { METRIC_NAMES, meansOf, showMetric } from '../../core/voice/runs.ts';
import { withoutHomophones } from '../../core/voice/second-opinion.ts';
import { VOICE_STEPS } from '../../core/voice/steps.ts';
import { similarityOf } from '../../core/voice/voice-print.ts';
import { startEngine } from '../../native-models/engine.ts';
import { atRate } from '../../studio/audio/mono.ts';
import { FOR_MODELS } from '../../studio/audio/resample.ts';
import { importScript } from '../../studio/phases/import-script.ts';
import { Project } from '../../studio/project/project.ts';
import { startChecker } from '../../studio/voice/checker.ts';
import { planVoice, type VoicedPiece } from '../../studio/voice/plan.ts';
import { runVoice } from '../../studio/voice/run.ts';
import { type JudgedTake, Shelf } from '../../studio/voice/shelf.ts';
import { cached, JOB } from './cache.ts';
import { FAULTS, startFaultMaker } from './faults.ts';
import { PARAGRAPHS, VOICES } from './paragraphs.ts';

export type Voiced = { project: Project; shelf: Shelf; pieces: VoicedPiece[] };

const textsOf = (piece: VoicedPiece): string[] => piece.words.map(({ text }) => text);
const share = (count: number, total: number): string => `${count} of ${total} (${percent(count / total)})`;

export async function voiceParagraphs(folder: string, model: string): Promise<Voiced> {
  const home = join(folder, 'project');
  mkdirSync(home, { recursive: true });
  const rows = PARAGRAPHS.map((text, at) => ({ id: at + 1, speaker: `Reader ${at % VOICES.length}`, text }));
  writeFileSync(join(home, 'script.csv'), Papa.unparse(rows));
  const project = new Project(home);
  await importScript(project);
  const { problems } = await runVoice(project, { steps: VOICE_STEPS, model, again: true }, JOB);
  if (problems[0]) throw new Error(problems[0].message);
  return { project, shelf: new Shelf(project), pieces: planVoice(project).lines.flatMap((plan) => plan.pieces) };
}

export async function benchPicks({ project, shelf, pieces }: Voiced, folder: string, judge: string): Promise<void> {
  const clean = pieces.flatMap((piece) =>
    shelf.judged(piece).filter(({ seed }) => seed <= project.settings.voice.seeds),
  );
  const failed = clean.filter(({ faults }) => faults.length > 0);
  console.log(`Clean takes that fail: ${share(failed.length, clean.length)}`);
  for (const { faults, check } of failed) console.log(`  ${faults.join(', ')}: ${check.heard}`);
  console.log(`Pieces with no passing take: ${pieces.filter((piece) => shelf.pick(piece)?.take.faults.length).length}`);

  const engine = await startEngine({ model: judge, language: 'en' }, JOB);
  const ways: Record<string, (piece: VoicedPiece) => JudgedTake | undefined> = {
    'First seed': (piece) => shelf.judged(piece)[0],
    Picked: (piece) => shelf.pick(piece)?.take,
  };
  for (const [name, takeOf] of Object.entries(ways)) {
    const takes = pieces.flatMap((piece) => {
      const take = takeOf(piece);
      return take ? { ...take, piece } : [];
    });
    const errors = await pLimit(engine.concurrency).map(takes, async (take) => {
      const hear = async (): Promise<Transcript> =>
        engine.transcribe(atRate(await shelf.soundOf(take), MODEL_SAMPLE_RATE_HZ, FOR_MODELS));
      const transcript = await cached(join(folder, 'judged', judge, take.hash), hear);
      return errorsOf(withoutHomophones(transcript, textsOf(take.piece)), textsOf(take.piece));
    });
    const wrong = share(sum(errors.map(({ wrongWords }) => wrongWords)), sum(errors.map(({ words }) => words)));
    console.log(
      `${name}: wrong words by ${judge} ${wrong}; by the picker ${sum(takes.map(({ check }) => check.wrongWords))}`,
    );
    const means = meansOf(takes);
    console.log(`  ${METRIC_NAMES.map((metric) => `${metric} ${showMetric(metric, means[metric])}`).join(', ')}`);
  }
  await engine.close();
}

/** A faulty take takes the place of the first seed, beside the other clean ones. */
export async function benchFaults(
  { project, shelf, pieces }: Voiced,
  folder: string,
  model: string,
  each: number,
): Promise<void> {
  const [checker, maker] = [await startChecker(model, 'en', JOB), await startFaultMaker()];
  let caught = 0;
  for (const [turn, fault] of FAULTS.entries()) {
    const some = Array.from({ length: each }, (_, at) => pieces[(turn * each + at) % pieces.length] ?? []).flat();
    const outcomes = await pLimit(checker.concurrency).map(some, async (piece) => {
      const [first, ...others] = shelf.judged(piece).slice(0, project.settings.voice.seeds);
      const target = shelf.targetOf(piece);
      if (!first || !target) throw new Error(`Line ${piece.line.id} was not voiced.`);
      const { check, print } = await cached(join(folder, 'faults', model, `${fault}-${first.hash}`), async () => {
        const sound = await maker.plant(fault, piece, await shelf.soundOf(first), first.check);
        return checker.check({ ...sound, ipa: first.spoken.ipa }, textsOf(piece));
      });
      const rivals = others.map((take) => ({ check: take.check, similarity: take.metrics.similarity }));
      const verdicts = judgeTakes(
        [{ check, similarity: similarityOf(print, target) }, ...rivals],
        project.settings.voice,
      );
      return verdicts[0]?.faults.length ? 'rejected' : bestOf(verdicts) === verdicts[0] ? 'picked' : 'outranked';
    });
    const count = (outcome: string): number => outcomes.filter((one) => one === outcome).length;
    console.log(`${fault}: ${count('rejected')} rejected, ${count('outranked')} outranked, ${count('picked')} picked`);
    caught += each - count('picked');
  }
  console.log(`Planted faults rejected or outranked: ${share(caught, each * FAULTS.length)}`);
  await Promise.all([checker.close(), maker.close()]);
}
