import type { ReactNode } from 'react';

/** In place of the blank window that React leaves after a fault while drawing. */
export function Crashed({ error }: { error: unknown }): ReactNode {
  return (
    <main className="app empty" role="alert">
      <h2>The window has hit a fault</h2>
      <p className="muted">Every edit that was shown is saved. Start Wordclock again to go on.</p>
      <p className="bad">{String(error)}</p>
    </main>
  );
}
