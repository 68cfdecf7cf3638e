import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';

export type StudioWindow = { app: ElectronApplication; page: Page; errors: string[] };

const CHECKOUT = join(import.meta.dirname, '..');

/** Starts the built app with its per-user files in `dataFolder`. `errors` collects what the page throws or logs. */
export async function launchStudio(
  dataFolder: string,
  env: Record<string, string> = {},
  args: string[] = [],
): Promise<StudioWindow> {
  const app = await _electron.launch({
    executablePath: String((await import('electron')).default),
    args: [CHECKOUT, `--user-data-dir=${dataFolder}`, ...args],
    // Without the developer's own key, so that no test can reach Roblox.
    env: { ...(process.env as Record<string, string>), ROBLOX_API_KEY: '', ...env },
    colorScheme: null,
  });
  const page = await app.firstWindow();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    // A take that cannot be read is answered with an error status, on purpose.
    if (message.type() === 'error' && !message.text().includes('status of 422')) errors.push(message.text());
  });
  const studio = { app, page, errors };
  await resize(studio, 1280, 720);
  await page.getByRole('heading', { name: 'Wordclock' }).waitFor();
  return studio;
}

export async function resize({ app, page }: StudioWindow, width: number, height: number): Promise<void> {
  await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]?.setContentSize(...size), [
    width,
    height,
  ] as [number, number]);
  await page.waitForFunction((wanted) => innerWidth === wanted, width);
}

/** The system's folder dialog is outside the page, so its answer is supplied. */
export async function answerFolderDialog({ app }: StudioWindow, folder: string): Promise<void> {
  await app.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, folder);
}

export async function openProject(studio: StudioWindow, folder: string): Promise<void> {
  await answerFolderDialog(studio, folder);
  await studio.page.keyboard.press('ControlOrMeta+O');
  await studio.page.getByRole('region', { name: 'Takes' }).waitFor();
}
