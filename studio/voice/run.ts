import { type Problem, StudioError } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { partKey, partName, partOf, withCasting } from '../../core/voice/cast.ts';
import type { Need } from '../../core/voice/needs.ts';
import { comparisonReport, runReport } from '../../core/voice/reports.ts';
import { type Comparison, compareRuns, type RunPiece } from '../../core/voice/runs.ts';
import type { Casting, VoiceSettings } from '../../core/voice/settings.ts';
import type { VoiceCounts, VoiceStep } from '../../core/voice/steps.ts';
import { loadVoiceRun, saveVoiceRun, voiceRunIds } from '../../db/voice.ts';
import { defaultModel } from '../../native-models/catalogue.ts';
import { installedMos } from '../../native-models/voice/mos-file.ts';
import { resolveModel, wantedBy } from '../phases/wanted.ts';
import type { Project } from '../project/project.ts';
import { scanTakes } from '../project/scan.ts';
import { assembleLines } from './assemble.ts';
import { writeReport } from './export.ts';
import { isCurrent, planVoice, usualLanguage } from './plan.ts';
import { needsOf, runPieces, stateOf } from './sheet.ts';
import { Shelf } from './shelf.ts';
import { Workshop } from './workshop.ts';

export type VoiceOrder = {
  steps: readonly VoiceStep[];
  /** The recogniser that hears the takes back. */
  model?: string;
  /** Picks and assembles lines that are up to date too, from the actors' recordings as they now are. */
  again: boolean;
};

export type VoiceReport = VoiceCounts & { run: number | null; needs: Need[]; hasMos: boolean; problems: Problem[] };

export const recogniserFor = (project: Project, asked: string | undefined): string =>
  asked === undefined ? (wantedBy(project).model ?? defaultModel()) : resolveModel(asked, '.');

export function editVoiceSettings(project: Project, label: string, changes: Partial<VoiceSettings>): void {
  const [before, after] = [project.settings.voice, { ...project.settings.voice, ...changes }];
  if (JSON.stringify(before) !== JSON.stringify(after))
    project.edit({ label, settings: { before: { voice: before }, after: { voice: after } } });
}

/** A mistyped name would otherwise be saved, and the real speaker dealt another voice. */
export function castVoice(project: Project, casting: Casting): void {
  const usual = usualLanguage(project);
  const parts = project.lines.map((line) => partOf(line, usual));
  if (!parts.some((part) => partKey(part) === partKey(casting))) {
    const names = [...new Set(parts.map(partName))];
    throw new StudioError({
      code: 'speaker-unknown',
      message: `${partName(casting)} has no lines in the script.`,
      fix: names.length > 0 ? `Its speakers are: ${names.join(', ')}.` : 'Add the script first.',
    });
  }
  editVoiceSettings(project, 'Cast a voice', { cast: withCasting(project.settings.voice.cast, casting) });
}

/** Gives a generated take to every line that has no recording. */
export async function runVoice(project: Project, { steps, model, again }: VoiceOrder, job: Job): Promise<VoiceReport> {
  // A killed run may have left files that no scan has seen.
  await scanTakes(project, job);
  const { lines, cast } = planVoice(project);
  // Saved, so that a speaker who joins the script later takes nobody's voice.
  editVoiceSettings(project, 'Cast voices', { cast });
  const { seeds, retrySeeds } = project.settings.voice;
  const due = lines.filter((plan) => !plan.problem && (again || !isCurrent(plan)));
  const all = due.flatMap((plan) => plan.pieces);
  const pieces = [...new Map(all.map((piece) => [piece.key, piece])).values()];

  const workshop = new Workshop(project, recogniserFor(project, model), job);
  try {
    if (steps.includes('references')) await workshop.measureActors(all.map(({ actor }) => actor));
    if (steps.includes('render')) await workshop.render(pieces, seeds);
    if (steps.includes('check')) await workshop.check(pieces);
    if (steps.includes('retry')) {
      const shelf = new Shelf(project);
      const weak = pieces.filter((piece) => {
        const pick = shelf.pick(piece);
        return pick && !pick.byHand && pick.take.faults.length > 0;
      });
      await workshop.render(weak, seeds + retrySeeds);
      await workshop.check(weak);
    }
  } finally {
    await workshop.close();
  }

  // A line that is short of takes stays due, so that the next run finishes it.
  const shelf = new Shelf(project);
  const ready = due.filter((plan) =>
    plan.pieces.every((piece) => {
      const takes = shelf.judged(piece);
      const pick = shelf.pick(piece, takes);
      return pick && (pick.byHand || takes.length >= seeds + (pick.take.faults.length > 0 ? retrySeeds : 0));
    }),
  );
  const { assembled, problems } = await assembleLines(project, steps.includes('assemble') ? ready : [], job);
  const after = planVoice(project).lines;
  const needs = needsOf(shelf, after);
  const picked = steps.includes('report') ? runPieces(shelf, after) : [];
  const run = picked.length > 0 ? saveVoiceRun(project.database, picked) : null;
  if (run) problems.push(...(await writeReport(project, 'report', runReport(run, picked, needs), job)).problems);
  const obstacles = new Map(
    lines.flatMap(({ problem }) =>
      problem ? [[problem.code === 'voice-language' ? problem.code : problem.message, problem] as const] : [],
    ),
  );
  return {
    rendered: workshop.rendered,
    checked: workshop.checked,
    assembled,
    upToDate: again ? 0 : lines.filter(isCurrent).length,
    weak: after.filter((plan) => stateOf(project, plan) === 'weak').length,
    run,
    needs,
    hasMos: installedMos() !== null,
    problems: [...obstacles.values(), ...workshop.problems, ...problems],
  };
}

/** Overrules a piece's pick, or with null goes back to it, and makes its lines again at once. */
export async function chooseTake(project: Project, piece: string, take: string | null, job: Job): Promise<void> {
  const holds = (plan: { pieces: { key: string }[] }): boolean => plan.pieces.some(({ key }) => key === piece);
  const known = planVoice(project)
    .lines.flatMap((plan) => plan.pieces)
    .find(({ key }) => key === piece);
  if (!known || (take !== null && !new Shelf(project).judged(known).some(({ hash }) => hash === take))) {
    throw new StudioError({
      code: 'piece-changed',
      message: 'That piece has changed since it was shown.',
      fix: 'Look at its takes again.',
    });
  }
  const { [piece]: _former, ...others } = project.settings.voice.chosen;
  editVoiceSettings(project, 'Choose a generated take', {
    chosen: take === null ? others : { ...others, [piece]: take },
  });
  const [problem] = (await assembleLines(project, planVoice(project).lines.filter(holds), job)).problems;
  if (problem) throw new StudioError(problem);
}

export type ComparedRuns = { comparison: Comparison; report: string[]; problems: Problem[] };

/** By default the last two. */
export async function compareVoiceRuns(
  project: Project,
  asked: { earlier?: number; later?: number },
  job: Job,
): Promise<ComparedRuns> {
  const ids = voiceRunIds(project.database);
  const { later = ids.at(-1) ?? 0, earlier = later - 1 } = asked;
  const piecesOf = (id: number): RunPiece[] => {
    const pieces = loadVoiceRun(project.database, id);
    if (pieces) return pieces;
    throw new StudioError(
      ids.length < 2
        ? {
            code: 'run-unknown',
            message: 'There are not yet two runs that differ.',
            fix: 'Change a voice, a rule or the lexicon, and generate again.',
          }
        : { code: 'run-unknown', message: `There is no run ${id}.`, fix: `Choose from 1 to ${ids.at(-1)}.` },
    );
  };
  const comparison = compareRuns(piecesOf(earlier), piecesOf(later));
  const report = comparisonReport(earlier, later, comparison);
  return { comparison, report, problems: (await writeReport(project, 'comparison', report, job)).problems };
}
