import { z } from 'zod';
import { changedSettings, type Settings, settingsSchema } from '../../core/settings.ts';
import type { Take, TakeKind } from '../../core/take.ts';
import { folderOf } from '../../core/takes/placement.ts';
import { takeName } from '../../core/takes/summary.ts';
import type { Device } from '../../core/transcript.ts';
import {
  defaultModel,
  describeModel,
  expectedDevice,
  MODEL_NAMES,
  WHISPER_LANGUAGES,
} from '../../native-models/catalogue.ts';
import { command } from '../command.ts';
import { resolveModel } from '../phases/wanted.ts';
import type { Project } from '../project/project.ts';

export type EngineFacts = {
  /** The one that will be asked for. */
  device: Device;
  defaultModel: string;
  models: { name: string; downloadBytes: number }[];
  languages: readonly string[];
};

type Outcome = { review: Take['review']; line: string | null };

export type SettingsPreview = {
  changes: { takeId: number; file: string; before: Outcome; after: Outcome }[];
  /** Each folder of takes as the settings would place it. */
  folders: { folder: string; takes: number; kind: TakeKind; scope: string | null }[];
};

const settingsInput = z.object({ settings: settingsSchema });

const outcomeOf = (take: Take): Outcome => ({ review: take.review, line: take.line?.id ?? null });

function preview(project: Project, settings: Settings): SettingsPreview {
  const { takes } = project;
  const next = project.deriveWith(settings);
  const changes = takes.flatMap((take) => {
    const [before, after] = [outcomeOf(take), outcomeOf(next.byId.get(take.id)?.take ?? take)];
    const same = before.review === after.review && before.line === after.line;
    return same ? [] : { takeId: take.id, file: takeName(take), before, after };
  });
  const folders = [...Map.groupBy(takes, (take) => folderOf(take.file))].map(([folder, inside]) => {
    const { kind, scope } = next.place(folder);
    return { folder, takes: inside.length, kind, scope };
  });
  return { changes, folders };
}

export const settingsCommands = {
  engineFacts: command(z.object({}), (): EngineFacts => {
    const models = MODEL_NAMES.map(describeModel);
    return { device: expectedDevice(), defaultModel: defaultModel(), models, languages: WHISPER_LANGUAGES };
  }),

  previewSettings: command(settingsInput, ({ settings }, { project }): SettingsPreview => preview(project, settings)),

  saveSettings: command(settingsInput, ({ settings }, { project }): void => {
    const after = changedSettings(project.settings, settings);
    if (Object.keys(after).length === 0) return;
    // Throws for a folder that holds no model, which is better said now than at the next transcription.
    if (after.model) describeModel(resolveModel(after.model, project.folder));
    project.edit({ label: 'Settings', settings: { before: changedSettings(settings, project.settings), after } });
  }),
};
