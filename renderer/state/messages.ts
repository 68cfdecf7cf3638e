import { create } from 'zustand';
import { type Problem, StudioError } from '../../core/problem.ts';

/** A notice has no fix. */
export type Message = { text: string; fix: string | null };

/** Messages stay until dismissed: a person in headphones is often looking elsewhere. */
export const useMessages = create<{ messages: Message[] }>(() => ({ messages: [] }));

const MOST_SHOWN = 3;

function show(message: Message): void {
  useMessages.setState(({ messages }) => ({
    messages: [...messages.filter(({ text }) => text !== message.text), message].slice(-MOST_SHOWN),
  }));
}

export const showNotice = (text: string): void => show({ text, fix: null });

export function showProblem({ code, message, fix }: Problem): void {
  if (code !== 'cancelled') show({ text: message, fix });
}

export function dismissMessages(): void {
  useMessages.setState({ messages: [] });
}

export function problemIn(error: unknown): Problem {
  if (error instanceof StudioError) return error.problem;
  console.error(error);
  return { code: 'bug', message: String(error), fix: 'This is a fault in Wordclock. Saved edits are safe.' };
}

/** Runs what a person asked for, and shows them why if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    showProblem(problemIn(error));
  }
}

let turn = Promise.resolve();

/** Like `attempt`, after all that was asked for before it: keys come faster than the edits they make are saved. */
export function inTurn(work: () => unknown): Promise<void> {
  turn = turn.then(() => attempt(work));
  return turn;
}
