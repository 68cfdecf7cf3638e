import type { Bridge } from '../core/bridge.ts';
import { StudioError } from '../core/problem.ts';
import type { CommandName, InputOf, OutputOf, Result, StudioEvent } from '../studio/studio.ts';

export type { CommandName, InputOf, OutputOf, StudioEvent };

declare global {
  interface Window {
    wordclock: Bridge<StudioEvent>;
  }
}

export const bridge = window.wordclock;

/** Runs a studio command. A problem is thrown, for `attempt` to show. */
export async function call<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  const result = (await bridge.call(name, input)) as Result<OutputOf<Name>>;
  if (result.ok) return result.value;
  throw new StudioError(result.problem);
}
