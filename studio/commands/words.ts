import { z } from 'zod';
import type { Decision } from '../../core/decision.ts';
import { findReplacements } from '../../core/edits/replace.ts';
import { keepHeard, moveEdges, type Splice, spliceWords } from '../../core/edits/words.ts';
import { retimeWords } from '../../core/hearing/retime.ts';
import { shifted } from '../../core/regions/region.ts';
import type { Take } from '../../core/take.ts';
import { sightOf, takeName } from '../../core/takes/summary.ts';
import { splitWords } from '../../core/text/terms.ts';
import { textOf } from '../../core/transcript.ts';
import { command } from '../command.ts';
import { readTake } from '../phases/read-take.ts';
import type { Project } from '../project/project.ts';
import { seenInput, seenTake } from './seen-take.ts';

/** Far more than anyone types at once, and little enough to align in a moment. */
const LONGEST_TEXT = 5000;

const index = z.int().nonnegative();
const text = z.string().max(LONGEST_TEXT);
const rangeInput = seenInput.extend({ firstWord: index, wordCount: index });
const replaceInput = z.object({ find: text, replacement: text });

export type Replacement = { takeId: number; sight: string; file: string; before: string; after: string };

/** Applies splices in turn. Words that are only merged or respelt keep their times; `retime` says which do not. */
async function applySplices(
  project: Project,
  take: Take,
  splices: Splice[],
  retime: (splice: Splice) => boolean,
): Promise<Decision> {
  const { record } = project.entry(take.id);
  const audio = splices.some(retime) ? await readTake(project, record) : null;
  const acoustics = record.hearing && project.acousticsOf(record.hearing.transcriptId);
  let { words, decision } = take;
  for (const splice of splices) {
    const spliced = spliceWords({ ...take, words, decision }, splice);
    const { firstWord, texts } = splice;
    const range = { firstWord, lastWord: firstWord + texts.length - 1 };
    words = spliced.words;
    if (audio && retime(splice)) {
      // The samples and the acoustics count from the start of the take.
      const fromZero = words.map((word) => shifted(word, -take.startMs));
      words = retimeWords({ ...audio, acoustics, words: fromZero, ...range }).map((word) =>
        shifted(word, take.startMs),
      );
    }
    decision = { ...spliced, words };
  }
  return decision;
}

function previewOf(take: Take, splices: Splice[]): Replacement {
  const words = splices.reduce(
    (edited, splice) => spliceWords({ ...take, words: edited, decision: {} }, splice).words,
    take.words,
  );
  return {
    takeId: take.id,
    sight: sightOf(take),
    file: takeName(take),
    before: textOf(take.words),
    after: textOf(words),
  };
}

export const wordCommands = {
  /** Types over some words. With none it inserts, and with no text it deletes. */
  typeWords: command(rangeInput.extend({ text }), async (input, { project }): Promise<void> => {
    const take = seenTake(project, input);
    const firstWord = Math.min(input.firstWord, take.words.length);
    const splice = { firstWord, wordCount: input.wordCount, texts: splitWords(input.text) };
    const { texts, wordCount } = splice;
    const isMerge = wordCount > 1 && texts.length === 1;
    const decision = await applySplices(project, take, [splice], () => texts.length > 0 && !isMerge);
    // Again, since reading the audio gave other work a turn.
    seenTake(project, input);
    const label = texts.length === 0 ? 'Delete words' : wordCount === 0 ? 'Insert words' : 'Edit words';
    project.edit({ label, takes: new Map([[take.id, decision]]) });
  }),

  keepHeard: command(rangeInput, (input, { project }): void => {
    const decision = keepHeard(seenTake(project, input), input);
    project.edit({ label: 'Keep heard words', takes: new Map([[input.takeId, decision]]) });
  }),

  moveEdges: command(
    seenInput.extend({ word: index, startMs: z.int().optional(), endMs: z.int().optional() }),
    (input, { project }): void => {
      const decision = moveEdges(seenTake(project, input), input.word, input);
      project.edit({ label: 'Move word edge', takes: new Map([[input.takeId, decision]]) });
    },
  ),

  markWordless: command(seenInput, (input, { project }): void => {
    const take = seenTake(project, input);
    const decision = spliceWords(take, { firstWord: 0, wordCount: take.words.length, texts: [] });
    project.edit({ label: 'Mark wordless', takes: new Map([[take.id, decision]]) });
  }),

  previewReplace: command(replaceInput, ({ find, replacement }, { project }): Replacement[] =>
    project.takes.flatMap((take) => {
      const splices = findReplacements(take.words, find, replacement);
      return splices.length > 0 ? previewOf(take, splices) : [];
    }),
  ),

  /** One edit, however many takes, so one undo takes it back. */
  replace: command(
    replaceInput.extend({ takes: z.array(seenInput).min(1) }),
    async (input, { project }): Promise<void> => {
      const takes = new Map<number, Decision>();
      for (const seen of input.takes) {
        const take = seenTake(project, seen);
        const splices = findReplacements(take.words, input.find, input.replacement);
        takes.set(take.id, await applySplices(project, take, splices, ({ texts }) => texts.length > 1));
      }
      for (const seen of input.takes) seenTake(project, seen);
      project.edit({ label: `Replace "${input.find}"`, takes });
    },
  ),
};
