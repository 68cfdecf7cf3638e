import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { answerFolderDialog, launchStudio } from '../../e2e/window.ts';
import { type Figures, memoryOf, ms, timed } from '../studio/run.ts';

/** Runs inside the window. The canvases are the whole recording and the reads nearby; only a drawn one has its width set. */
const isDrawn = (): boolean =>
  document.querySelectorAll('.recording canvas[width]').length === 2 && !!document.querySelector('[data-drawn]');

/** Opens an analysed project in a window that has just started, as the next morning would. */
export async function measureOpening(project: string): Promise<Figures> {
  const scratch = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  const studio = await launchStudio(scratch);
  try {
    await answerFolderDialog(studio, project);
    await setTimeout(1000);
    const startedAt = performance.now();
    await studio.page.keyboard.press('ControlOrMeta+O');
    await studio.page.waitForFunction(() => document.querySelector('[aria-label="Takes"]') !== null);
    const waveform = await timed(() => studio.page.waitForFunction(isDrawn));
    return {
      'From the list of takes to the waveform': waveform,
      'From opening the project to the waveform': ms(performance.now() - startedAt),
      "The studio's memory": await memoryOf(studio),
    };
  } finally {
    await studio.app.close();
    rmSync(scratch, { recursive: true });
  }
}
