import { basename, resolve } from 'node:path';
import type { Take } from '../../core/take.ts';
import type { Hearing, TakeRecord } from '../../core/takes/record.ts';
import { languageCode } from '../../core/transcript.ts';
import { MODEL_NAMES } from '../../native-models/catalogue.ts';
import type { Project } from '../project/project.ts';

/** The model and language that were asked for. Null is satisfied by any transcript. */
export type Wanted = { model: string | null; language: string | null };

/** A model's name as it is, or its folder made absolute. */
export function resolveModel(model: string, base: string): string {
  return MODEL_NAMES.find((name) => name === model.toLowerCase()) ?? resolve(base, model);
}

/** What a command's options say, over the project's settings. */
export type Asked = { model?: string; language?: string };

export function wantedBy({ folder, settings }: Project, asked: Asked = {}): Wanted {
  const language = asked.language ?? settings.language;
  return {
    model: asked.model ? resolveModel(asked.model, '.') : settings.model && resolveModel(settings.model, folder),
    language: language && languageCode(language),
  };
}

/** A folder is stored by its name alone, so that a project can move between machines. */
export const storedName = (model: string): string => basename(model);

/** The takes that are in use or on offer, and pass `test`. A superseded version is not worth the model's time, and a generated take comes with its words. */
export function currentRecords(
  project: Project,
  test: (record: TakeRecord, take: Take) => boolean = () => true,
): TakeRecord[] {
  return project.derivation.byId
    .values()
    .filter(({ standing, record, take }) => standing !== 'superseded' && !record.generation && test(record, take))
    .map(({ record }) => record)
    .toArray();
}

export function satisfies({ model, language }: Wanted): (hearing: Hearing | null | undefined) => boolean {
  const name = model && storedName(model);
  return (hearing) =>
    !!hearing && hearing.model === (name ?? hearing.model) && hearing.language === (language ?? hearing.language);
}

export function outdatedRecords(project: Project, wanted: Wanted): TakeRecord[] {
  const serves = satisfies(wanted);
  return currentRecords(project, ({ hearing }) => !serves(hearing));
}

export function cutscenesWithoutVoices(project: Project): TakeRecord[] {
  return currentRecords(
    project,
    ({ hearing }, { kind }) => kind === 'cutscene' && hearing?.turns === null && hearing.words.length > 0,
  );
}
