import type { Problem } from '../../core/problem.ts';
import type { Part } from '../../core/voice/cast.ts';
import type { Verdict } from '../../core/voice/judge.ts';
import { peel } from '../../core/voice/lexicon.ts';
import { type Need, wordsInNeed } from '../../core/voice/needs.ts';
import type { RunPiece } from '../../core/voice/runs.ts';
import type { Casting } from '../../core/voice/settings.ts';
import { voiceRunIds } from '../../db/voice.ts';
import { installedMos } from '../../native-models/voice/mos-file.ts';
import type { Project } from '../project/project.ts';
import { isCurrent, type LinePlan, planVoice, type VoicedPiece } from './plan.ts';
import { type JudgedTake, Shelf } from './shelf.ts';

export type VoiceRow = {
  lineKey: number;
  /** `stale` was voiced, and its words, voice or rules have changed since. `weak` waits in the review queue. */
  state: 'blocked' | 'unvoiced' | 'stale' | 'weak' | 'voiced';
  takeId: number | null;
  problem: Problem | null;
};

export type VoiceSheet = {
  rows: VoiceRow[];
  parts: Part[];
  cast: Casting[];
  needs: Need[];
  runs: number[];
  hasMos: boolean;
};

type SheetTake = Verdict & Pick<RunPiece, 'seed' | 'heard' | 'misplaced'> & { id: number; hash: string };

export type SheetPiece = {
  key: string;
  text: string;
  voice: string;
  takes: SheetTake[];
  inUse: string | null;
  byHand: boolean;
};

export function stateOf(project: Project, plan: LinePlan): VoiceRow['state'] {
  if (plan.problem) return 'blocked';
  if (!plan.made) return 'unvoiced';
  if (!isCurrent(plan)) return 'stale';
  return project.derivation.byId.get(plan.made.id)?.take.review === 'doubtful' ? 'weak' : 'voiced';
}

export function needsOf(shelf: Shelf, plans: readonly LinePlan[]): Need[] {
  return wordsInNeed(
    plans
      .flatMap(({ pieces }) => pieces)
      .map((piece) => {
        const takes = shelf.takesOf(piece);
        return {
          line: piece.line.id,
          words: piece.words,
          guessed: takes[0]?.spoken.guessed ?? [],
          checks: takes.flatMap(({ check }) => check ?? []),
        };
      }),
  );
}

function shown({ words }: VoicedPiece, { id, hash, seed, metrics, faults, score, check }: JudgedTake): SheetTake {
  const misplaced = (check.stress?.misplaced ?? []).map((at) => peel(words[at]?.text ?? '').bare);
  return { id, hash, seed, metrics, faults, score, heard: check.heard, misplaced };
}

/** A line that is up to date keeps the takes that it was made from, though new recordings of its actor may move the scores. */
export function sheetPieces(shelf: Shelf, plan: LinePlan): SheetPiece[] {
  return plan.pieces.map((piece, at) => {
    const takes = shelf.judged(piece);
    const pick = shelf.pick(piece, takes);
    const { voice, reference } = piece.voice.casting;
    return {
      key: piece.key,
      text: piece.text,
      voice: reference ? `a clone of ${reference}` : voice,
      takes: takes.map((take) => shown(piece, take)),
      inUse: (isCurrent(plan) ? plan.made?.generation?.picks[at] : pick?.take.hash) ?? null,
      byHand: pick?.byHand ?? false,
    };
  });
}

export function runPieces(shelf: Shelf, plans: readonly LinePlan[]): RunPiece[] {
  return plans.flatMap((plan) =>
    sheetPieces(shelf, plan).flatMap(({ text, takes, inUse }, index) =>
      takes
        .filter(({ hash }) => hash === inUse)
        .map(({ id: _id, hash, ...take }) => ({ ...take, line: plan.line.id, index, text, take: hash })),
    ),
  );
}

export function voiceSheet(project: Project): VoiceSheet {
  const { lines, parts, cast } = planVoice(project);
  return {
    rows: lines.map((plan) => ({
      lineKey: plan.line.key,
      state: stateOf(project, plan),
      takeId: plan.made?.id ?? null,
      problem: plan.problem,
    })),
    parts,
    cast,
    needs: needsOf(new Shelf(project), lines),
    runs: voiceRunIds(project.database),
    hasMos: installedMos() !== null,
  };
}

export function voiceLine(project: Project, lineKey: number): SheetPiece[] {
  const [plan] = planVoice(project, lineKey).lines;
  return plan ? sheetPieces(new Shelf(project), plan) : [];
}
