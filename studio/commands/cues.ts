import { z } from 'zod';
import { type CueEdit, editCues, nameVoice } from '../../core/edits/cues.ts';
import { command } from '../command.ts';
import { seenInput, seenTake } from './seen-take.ts';

/** A name goes before each of its lines on screen, where a row holds 40 characters. */
const LONGEST_NAME = 40;

const index = z.int().nonnegative();

const editSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('split'), word: index }),
  z.object({ action: z.literal('merge'), word: index }),
  z.object({ action: z.literal('move'), word: index, toWord: z.int() }),
  z.object({ action: z.literal('attribute'), word: index, voice: index }),
]);

const LABELS: Record<CueEdit['action'], string> = {
  split: 'Split line',
  merge: 'Merge lines',
  move: 'Move line break',
  attribute: 'Change voice',
};

export const cueCommands = {
  editCues: command(seenInput.extend({ edit: editSchema }), (input, { project }): void => {
    const decision = editCues(seenTake(project, input), input.edit);
    if (decision) project.edit({ label: LABELS[input.edit.action], takes: new Map([[input.takeId, decision]]) });
  }),

  nameVoice: command(
    seenInput.extend({ voice: index, name: z.string().trim().max(LONGEST_NAME) }),
    (input, { project }): void => {
      const decision = nameVoice(seenTake(project, input), input.voice, input.name);
      if (decision) project.edit({ label: 'Name voice', takes: new Map([[input.takeId, decision]]) });
    },
  ),
};
