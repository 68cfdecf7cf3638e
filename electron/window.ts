import { join } from 'node:path';
import { BrowserWindow } from 'electron';
import { APP_URL } from './protocol.ts';

export function openWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1100,
    minHeight: 640,
    title: 'Wordclock',
    backgroundColor: '#15171b',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Its dictionaries are downloaded from Google, and game dialogue is mostly words that they lack.
      spellcheck: false,
      // Playback stops at the end of a selection on a timer, which must keep time behind a DAW's window too.
      backgroundThrottling: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  // Output devices have no names without this. It opens no microphone: that takes a request, refused above.
  webContents.session.setPermissionCheckHandler((_contents, permission) => permission === 'media');
  void window.loadURL(APP_URL);
  return window;
}
