import { z } from 'zod';
import { type CueEdit, editCues, LONGEST_VOICE_NAME, nameVoices } from '../../core/edits/cues.ts';
import { command } from '../command.ts';
import { seenInput, seenTake } from './seen-take.ts';

const index = z.int().nonnegative();

const editSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('split'), word: index }),
  z.object({ action: z.literal('merge'), word: index }),
  z.object({ action: z.literal('move'), word: index, toWord: z.int() }),
  z.object({ action: z.literal('attribute'), word: index, voice: index }),
]);

const namesSchema = z.record(z.string().regex(/^\d+$/), z.string().trim().max(LONGEST_VOICE_NAME));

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

  nameVoices: command(seenInput.extend({ names: namesSchema }), (input, { project }): void => {
    const decision = nameVoices(seenTake(project, input), input.names);
    if (decision) project.edit({ label: 'Name voices', takes: new Map([[input.takeId, decision]]) });
  }),
};
