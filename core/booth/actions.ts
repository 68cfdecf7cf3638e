import type { Action } from '../action.ts';

export const BOOTH_ACTIONS = {} satisfies Record<string, Action>;
