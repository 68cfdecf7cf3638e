import type { ActionId } from './actions.ts';

/** All that the sandboxed window can reach. `Event` is the studio's, which this layer does not know. */
export type Bridge<Event> = {
  call: (command: string, input: unknown) => Promise<unknown>;
  onEvent: (listener: (event: Event) => void) => void;
  onMenu: (listener: (action: ActionId) => void) => void;
  chooseFolder: (title: string) => Promise<string | null>;
  /** The path of something that was dropped on the window. */
  pathOf: (file: File) => string;
  showOutput: () => Promise<void>;
  /** So that menus, scroll bars and dialogs follow the window. */
  setTheme: (theme: 'dark' | 'light') => Promise<void>;
};
