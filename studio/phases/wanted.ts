import { basename, resolve } from 'node:path';
import type { TakeRecord } from '../../core/takes/record.ts';
import { MODEL_NAMES } from '../../native-models/catalogue.ts';
import type { Project } from '../project/project.ts';

/** The model and language that were asked for. Null is satisfied by any transcript. */
export type Wanted = { model: string | null; language: string | null };

/** A model's name as it is, or its folder made absolute. */
export function resolveModel(model: string, base: string): string {
  return MODEL_NAMES.find((name) => name === model.toLowerCase()) ?? resolve(base, model);
}

export function wantedBy({ folder, settings }: Project): Wanted {
  return {
    model: settings.model && resolveModel(settings.model, folder),
    language: settings.language?.toLowerCase() ?? null,
  };
}

/** A folder is stored by its name alone, so that a project can move between machines. */
export const storedName = (model: string): string => basename(model);

/** The takes that are in use or on offer. A superseded version is not worth the model's time. */
export function currentRecords(project: Project): TakeRecord[] {
  return [...project.derivation.byId.values()]
    .filter(({ standing }) => standing !== 'superseded')
    .map(({ record }) => record);
}

export function outdatedRecords(project: Project, wanted: Wanted): TakeRecord[] {
  const model = wanted.model && storedName(wanted.model);
  return currentRecords(project).filter(
    ({ hearing }) =>
      !hearing ||
      hearing.model !== (model ?? hearing.model) ||
      hearing.language !== (wanted.language ?? hearing.language),
  );
}

export function cutscenesWithoutVoices(project: Project): TakeRecord[] {
  return currentRecords(project).filter(
    ({ id, hearing }) =>
      hearing?.turns === null && hearing.words.length > 0 && project.entry(id).take.kind === 'cutscene',
  );
}
