import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog, Menu, nativeTheme, shell } from 'electron';
import { faultEntry, writeLog } from '../studio/log.ts';
import { OUT_FOLDER } from '../studio/project/paths.ts';
import { Studio } from '../studio/studio.ts';
import { systemKeychain } from './keychain.ts';
import { buildMenu } from './menu.ts';
import { declareProtocol, serveProtocol } from './protocol.ts';
import { openWindow } from './window.ts';

const ALREADY_OPEN = 'Wordclock is already open, and works on one project at a time.';

function start(): void {
  const dataFolder = app.getPath('userData');
  const studio = new Studio({
    dataFolder,
    demoFolder: join(dataFolder, 'Demo'),
    keychain: systemKeychain(dataFolder),
    log: writeLog,
  });
  nativeTheme.themeSource = 'dark';
  serveProtocol(studio);
  const window = openWindow();
  // Windows and macOS take the icon from the program itself.
  if (process.platform === 'linux') window.setIcon(fileURLToPath(import.meta.resolve('#resources/icons/icon.png')));
  const send = (channel: string, message: unknown): void => {
    if (!window.isDestroyed()) window.webContents.send(channel, message);
  };

  Menu.setApplicationMenu(buildMenu((action) => send('menu', action)));
  studio.on('event', (event) => send('event', event));
  // Network drives send no word of changes.
  window.on('focus', () => studio.session?.lookAgain?.());
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.show();
    studio.emit('event', { type: 'notice', notice: `${ALREADY_OPEN} File > Open folder changes to another.` });
  });
  // A window whose process has died would stay blank. All that it showed is saved, so it can start afresh.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    writeLog({ fault: `window ${reason}`, at: [] });
    void studio.switchTo(null).then(() => window.isDestroyed() || window.reload());
  });

  // On the window's own channel, so that no other page could ever reach them.
  const { ipc } = window.webContents;
  ipc.handle('call', (_event, command: string, input: unknown) => studio.dispatch(command, input));
  ipc.handle('choose-folder', async (_event, title: string) => {
    const { filePaths } = await dialog.showOpenDialog(window, { title, properties: ['openDirectory'] });
    return filePaths[0] ?? null;
  });
  // Shown and not opened: `out` in someone else's project could be a link to a program.
  ipc.handle('show-output', () => shell.showItemInFolder(join(studio.project.folder, OUT_FOLDER)));
  ipc.handle('set-theme', (_event, theme: unknown) => {
    nativeTheme.themeSource = theme === 'light' ? 'light' : 'dark';
  });

  // Closing the project first stops the workers and writes the modules for the last edits.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void studio.switchTo(null).finally(() => app.exit());
  });
}

if (app.requestSingleInstanceLock()) {
  process.on('uncaughtExceptionMonitor', (error) => writeLog(faultEntry(error)));
  declareProtocol();
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(start);
} else {
  console.error(ALREADY_OPEN);
  app.quit();
}
