import { boothCommands } from './booth.ts';
import { cueCommands } from './cues.ts';
import { gpuCommands } from './gpu.ts';
import { handoffCommands } from './handoff.ts';
import { labelCommands } from './labels.ts';
import { phaseCommands } from './phases.ts';
import { projectCommands } from './projects.ts';
import { regionCommands } from './regions.ts';
import { reviewCommands } from './review.ts';
import { scriptCommands } from './script.ts';
import { settingsCommands } from './settings.ts';
import { upkeepCommands } from './upkeep.ts';
import { uploadCommands } from './upload.ts';
import { voiceCommands } from './voice.ts';
import { wordCommands } from './words.ts';

/** Every command, declared once. The window and the command line both dispatch to it. */
export const commands = {
  ...projectCommands,
  ...phaseCommands,
  ...reviewCommands,
  ...wordCommands,
  ...cueCommands,
  ...regionCommands,
  ...labelCommands,
  ...settingsCommands,
  ...scriptCommands,
  ...handoffCommands,
  ...uploadCommands,
  ...boothCommands,
  ...voiceCommands,
  ...gpuCommands,
  ...upkeepCommands,
};
