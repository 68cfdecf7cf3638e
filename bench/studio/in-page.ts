// Each of these runs inside the window, so that Playwright's round trips are not counted. They can share no code.

/** From the next key to the frame in which another take is drawn, and is playing if `playing` is set. */
export function timeNextTake(playing: boolean): Promise<number> {
  const drawn = (): string | null | undefined => document.querySelector('[data-drawn]')?.getAttribute('data-drawn');
  const before = drawn();
  return new Promise((resolve) => {
    let keyAt = 0;
    addEventListener('keydown', (event) => (keyAt = event.timeStamp), { capture: true });
    const observer = new MutationObserver(() => {
      if (drawn() === before || (playing && !document.querySelector(`[data-playing="${drawn()}"]`))) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - keyAt));
    });
    observer.observe(document.body, { subtree: true, attributeFilter: ['data-drawn', 'data-playing'] });
  });
}

/** Scrolls a list by a fast flick's 120 pixels a frame, and gives each frame's length. */
export async function scrollFrames(list: Element): Promise<number[]> {
  const times: number[] = [];
  while (times.length <= 300) {
    times.push(await new Promise<number>(requestAnimationFrame));
    list.scrollTop += 120;
  }
  return times.slice(1).map((time, index) => time - (times[index] ?? 0));
}
