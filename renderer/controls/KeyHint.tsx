import type { ReactNode } from 'react';

const IS_MAC = navigator.platform.startsWith('Mac');
const SYMBOLS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓', Delete: 'Del' };

export const keyName = (chord: string): string =>
  chord.replace('Mod', IS_MAC ? 'Cmd' : 'Ctrl').replace(/\w+$/, (key) => SYMBOLS[key] ?? key);

/** A reminder on a control, which already tells a screen reader its key. */
export function KeyHint({ chord }: { chord: string | undefined }): ReactNode {
  return (
    chord && (
      <span className="key" aria-hidden="true">
        {keyName(chord)}
      </span>
    )
  );
}
