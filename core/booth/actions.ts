import { type Action, row } from '../action.ts';

export const BOOTH_ACTIONS = {
  record: row('Booth', 'Record or stop', 'F5'),
  starRead: row('Booth', 'Star the last read', 'F6'),
  checkLevel: row('Booth', 'Check the level', 'F7'),
  translateSubtitles: row('Booth', 'Translate the subtitles…', 'Mod+Shift+T'),
} satisfies Record<string, Action>;
