import { z } from 'zod';
import { accept, choose, holderOf, rivalsOf, setLine, setPickup } from '../../core/edits/reads.ts';
import type { Line } from '../../core/line.ts';
import { StudioError } from '../../core/problem.ts';
import { type Difference, diffWords } from '../../core/review/diff.ts';
import type { Take } from '../../core/take.ts';
import type { Device } from '../../core/transcript.ts';
import type { Direction } from '../../db/edits.ts';
import { command } from '../command.ts';
import type { Project } from '../project/project.ts';
import { seenInput, seenTake } from './seen-take.ts';

export type TakeDetail = {
  take: Take;
  /** Empty when it has no line. */
  differences: Difference[];
  /** The other reads of its line and versions of its file, by id. */
  rivals: number[];
  heardBy: { model: string; device: Device } | null;
};

/** What an undo or a redo acted on, so that the window can go there. */
export type Step = { label: string; takeId: number | null; lineKey: number | null };

const note = z.string().max(2000).nullable();

function lineIn(project: Project, lineKey: number): Line {
  const line = project.derivation.lineByKey.get(lineKey);
  if (line) return line;
  throw new StudioError({
    code: 'line-gone',
    message: 'That line is no longer in the script.',
    fix: 'Choose another.',
  });
}

function step(project: Project, direction: Direction): Step | null {
  const stepped = project.step(direction);
  if (!stepped) return null;
  // Not simply the first: undoing a split takes its new regions away.
  const takeId = stepped.takes.keys().find((id) => project.derivation.byId.has(id)) ?? null;
  const [lineKey = null] = stepped.lines.keys();
  return { label: stepped.label, takeId, lineKey };
}

export const reviewCommands = {
  take: command(z.object({ takeId: z.int() }), ({ takeId }, { studio }): TakeDetail => {
    // Not the context's project, which would load all of a large one before its first take could be shown.
    const { project } = studio;
    const { take, record } = project.entry(takeId);
    const heardBy = record.hearing && { model: record.hearing.model, device: record.hearing.device };
    const differences = take.line ? diffWords(take.words, take.line.text) : [];
    return { take, differences, rivals: rivalsOf(project.takes, take).map((rival) => rival.id), heardBy };
  }),

  accept: command(seenInput, (input, { project }): void => {
    project.edit({ label: 'Accept', takes: accept(project.takes, seenTake(project, input)) });
  }),

  choose: command(seenInput, (input, { project }): void => {
    const { take } = project.entry(input.takeId);
    project.edit({
      label: 'Choose take',
      takes: choose(project.takes, take.review === 'untranscribed' ? take : seenTake(project, input)),
    });
  }),

  /** Without `ifHeld`, a line that another take holds changes nothing, and the answer names that take. */
  setLine: command(
    seenInput.extend({ lineKey: z.int().nullable(), ifHeld: z.enum(['alternate', 'swap']).optional() }),
    (input, { project }): { heldBy: number | null } => {
      const take = seenTake(project, input);
      const line = input.lineKey === null ? null : lineIn(project, input.lineKey);
      const holder = holderOf(project.takes, input.lineKey, take);
      if (holder && !input.ifHeld) return { heldBy: holder.id };
      project.edit({ label: 'Choose line', takes: setLine(project.takes, take, line, input.ifHeld ?? 'alternate') });
      return { heldBy: null };
    },
  ),

  /** A null note withdraws the request. */
  pickUpTake: command(seenInput.extend({ note }), (input, { project }): void => {
    const decision = setPickup(seenTake(project, input), input.note);
    project.edit({ label: 'Pickup', takes: new Map([[input.takeId, decision]]) });
  }),

  pickUpLine: command(z.object({ lineKey: z.int(), note }), (input, { project }): void => {
    const decision = input.note === null ? {} : { pickup: input.note };
    project.edit({ label: 'Pickup', lines: new Map([[lineIn(project, input.lineKey).key, decision]]) });
  }),

  undo: command(z.object({}), (_input, { project }): Step | null => step(project, 'undo')),
  redo: command(z.object({}), (_input, { project }): Step | null => step(project, 'redo')),
};
