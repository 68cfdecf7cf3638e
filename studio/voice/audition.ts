/** The reference bench: the same paragraphs in each candidate voice, ranked by the checks. */
import { mean } from '../../core/hearing/linear.ts';
import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { isSettled } from '../../core/take.ts';
import { takeName } from '../../core/upload/names.ts';
import { actorOf } from '../../core/voice/actors.ts';
import { type Part, partKey, partName, partOf, STOCK_VOICES } from '../../core/voice/cast.ts';
import { benchReport, type Ranked } from '../../core/voice/reports.ts';
import { meansOf, weakCount } from '../../core/voice/runs.ts';
import { type Casting, castingSchema } from '../../core/voice/settings.ts';
import { loadActor } from '../../db/voice.ts';
import type { Project } from '../project/project.ts';
import { writeReport } from './export.ts';
import { pieceCutter, referenceOf, usualLanguage, voiceOf } from './plan.ts';
import { recogniserFor } from './run.ts';
import { Shelf } from './shelf.ts';
import { Workshop } from './workshop.ts';

export type AuditionOrder = Part & {
  /** Piper voices to try. By default, the stock ones. */
  voices?: string[];
  /** A ZipVoice model, to try the actor's recordings as its reference instead. */
  clone?: string;
  permission: boolean;
  paragraphs: number;
  model?: string;
};

export type Audition = { ranking: (Ranked & { casting: Casting })[]; report: string[]; problems: Problem[] };

const MOST_REFERENCES = 9;

/** The names of the speaker's settled recordings that can be cloned from, longest first. */
export function referencesFor(project: Project, speaker: string): string[] {
  return project.takes
    .filter(
      (take) =>
        take.role !== 'superseded' &&
        isSettled(take) &&
        take.line &&
        (take.line.speaker ?? '').toLowerCase() === speaker.toLowerCase(),
    )
    .flatMap((take) => referenceOf(project, take) ?? [])
    .sort((a, b) => b.text.length - a.text.length)
    .slice(0, MOST_REFERENCES)
    .map(({ take }) => takeName(take));
}

const nothingToTry = (message: string, fix: string): StudioError =>
  new StudioError({ code: 'bench-empty', message, fix });

function candidatesFor(project: Project, { speaker, language, voices, clone, permission }: AuditionOrder): Casting[] {
  if (!clone) return (voices ?? STOCK_VOICES).map((voice) => castingSchema.parse({ speaker, language, voice }));
  const references = referencesFor(project, speaker);
  if (references.length === 0) {
    throw nothingToTry(
      `${partName({ speaker, language })} has no settled recording of 2.5 s or more with a clean end.`,
      'Add or accept one, then try again.',
    );
  }
  return references.map((reference) => castingSchema.parse({ speaker, language, voice: clone, reference, permission }));
}

export async function audition(project: Project, order: AuditionOrder, job: Job): Promise<Audition> {
  const usual = usualLanguage(project);
  const lines = project.lines
    .filter((line) => line.text && partKey(partOf(line, usual)) === partKey(order))
    .sort((a, b) => b.text.length - a.text.length);
  if (lines.length === 0) throw nothingToTry(`${partName(order)} has no lines.`, 'Name a speaker as the script does.');
  const trials = candidatesFor(project, order).map((casting) => {
    const voice = voiceOf(project, casting);
    if (!('key' in voice)) throw new StudioError(voice);
    const pieces = lines.slice(0, order.paragraphs).flatMap(pieceCutter(project, voice));
    return {
      casting,
      pieces: [...new Map(pieces.map((piece) => [piece.key, piece])).values()].slice(0, order.paragraphs),
    };
  });
  const workshop = new Workshop(project, recogniserFor(project, order.model), job);
  try {
    const pieces = trials.flatMap((trial) => trial.pieces);
    await workshop.measureActors(lines.slice(0, order.paragraphs).map(actorOf));
    await workshop.render(pieces, 1);
    await workshop.check(pieces);
  } finally {
    await workshop.close();
  }
  const shelf = new Shelf(project);
  const ranking = trials
    .flatMap(({ casting, pieces }) => {
      // Only to the actor: every candidate resembles itself.
      const takes = pieces.flatMap((piece) =>
        shelf.judged(piece, loadActor(project.database, piece.actor)?.print ?? null).slice(0, 1),
      );
      const name = casting.reference ?? casting.voice;
      const score = mean(takes.map((take) => take.score));
      return takes.length > 0
        ? { casting, name, pieces: takes.length, weak: weakCount(takes), score, means: meansOf(takes) }
        : [];
    })
    .sort((a, b) => a.weak / a.pieces - b.weak / b.pieces || b.score - a.score);
  const report = benchReport(partName(order), ranking);
  return {
    ranking,
    report,
    problems: [...workshop.problems, ...(await writeReport(project, 'bench', report, job)).problems],
  };
}
