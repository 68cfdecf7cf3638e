import type { Action } from '../action.ts';

export const VOICE_ACTIONS = {} satisfies Record<string, Action>;
