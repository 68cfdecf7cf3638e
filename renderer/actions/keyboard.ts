import type { Action } from '../../core/action.ts';
import { ACTIONS, type ActionId } from '../../core/actions.ts';
import { bridge } from '../client.ts';
import { dismissMessages } from '../state/messages.ts';
import { isAvailable, perform } from './perform.tsx';

const BY_KEY = new Map(
  (Object.entries(ACTIONS) as [ActionId, Action][]).flatMap(([id, { keys }]) => keys.map((key) => [key, id] as const)),
);

/** With Ctrl held these still belong to a text field; every other Ctrl key works while typing. */
const TEXT_FIELD_KEYS = /^Mod\+(Shift\+)?(Left|Right|Z|Y)$/;

function chordOf(event: KeyboardEvent): string {
  // By position when the layout gives no Latin letter, as a Cyrillic one does, or Option on a Mac.
  const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
  const typed = letter && /^\P{ASCII}$|^Dead$/u.test(event.key) ? letter : event.key;
  const key = typed === ' ' ? 'Space' : typed.length === 1 ? typed.toUpperCase() : typed.replace('Arrow', '');
  // A symbol such as "?" has had its Shift counted already.
  const shift = event.shiftKey && (key.length > 1 || /[A-Z]/.test(key));
  return [(event.ctrlKey || event.metaKey) && 'Mod', event.altKey && 'Alt', shift && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

const isTyping = (): boolean => document.activeElement?.matches('input, textarea, select') ?? false;

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  const chord = chordOf(event);
  if (chord === 'Escape') dismissMessages();
  const id = BY_KEY.get(chord);
  if (!id || !isAvailable(id)) return;
  if (isTyping() && (!chord.startsWith('Mod') || TEXT_FIELD_KEYS.test(chord))) return;
  if ((chord === 'Enter' || chord === 'Space') && document.activeElement?.matches('button, summary')) return;
  event.preventDefault();
  if (!event.repeat || ACTIONS[id].repeats) perform(id);
}

/** A click on a button leaves it without focus, so that Space and Enter go on meaning play and accept. */
function onMouseDown(event: MouseEvent): void {
  if (!(event.target instanceof Element) || !event.target.closest('button') || event.target.closest('dialog')) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** For as long as the window lives. */
export function listenForActions(): void {
  window.addEventListener('keydown', onKeyDown);
  window.addEventListener('mousedown', onMouseDown);
  bridge.onMenu((id) => {
    if (isTyping() && (id === 'undo' || id === 'redo')) document.execCommand(id);
    else perform(id);
  });
}
