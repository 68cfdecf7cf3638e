// Each of these runs inside the window, so that Playwright's round trips are not counted. They can share no code.

/** From the next key until another take is both in a frame and, if `playing` is set, sounding. */
export async function timeNextTake(playing: boolean): Promise<number> {
  const drawn = (): string | null | undefined => document.querySelector('[data-drawn]')?.getAttribute('data-drawn');
  const before = drawn();
  let keyAt = 0;
  const noteKey = (event: KeyboardEvent): void => {
    keyAt = event.timeStamp;
  };
  const until = (holds: () => unknown): Promise<void> =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ['data-drawn', 'data-playing'] });
    });
  addEventListener('keydown', noteKey, true);
  await Promise.all([
    until(() => drawn() !== before).then(() => new Promise(requestAnimationFrame)),
    playing && until(() => drawn() !== before && document.querySelector(`[data-playing="${drawn()}"]`)),
  ]);
  removeEventListener('keydown', noteKey, true);
  return performance.now() - keyAt;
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
