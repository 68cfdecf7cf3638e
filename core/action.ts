export const ACTION_GROUPS = [
  'File',
  'Edit',
  'Review',
  'Words',
  'Lines',
  'Recording',
  'Booth',
  'Voice',
  'Play',
  'View',
  'Help',
] as const;

export type Action = {
  label: string;
  group: (typeof ACTION_GROUPS)[number];
  /** In Electron's accelerator syntax, with `Mod` for Ctrl or Cmd. The first is the one that is shown. */
  keys: readonly string[];
  /** Runs again while its key is held. Most do not: a held Enter would accept takes that nobody heard. */
  repeats?: true;
};

export const row = (group: Action['group'], label: string, ...keys: string[]): Action => ({ group, label, keys });
export const repeating = (action: Action): Action => ({ ...action, repeats: true });
