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
  // The Booth may listen. Nothing may see: a camera is refused, and the picture that must come with the system's
  // audio is the window's own.
  webContents.session.setPermissionRequestHandler((contents, permission, answer, details) =>
    answer(
      contents === webContents &&
        permission === 'media' &&
        'mediaTypes' in details &&
        !details.mediaTypes?.includes('video'),
    ),
  );
  webContents.session.setDisplayMediaRequestHandler((_request, answer) =>
    answer({ video: webContents.mainFrame, audio: 'loopback' }),
  );
  // Devices have no names without this.
  webContents.session.setPermissionCheckHandler((_contents, permission) => permission === 'media');
  void window.loadURL(APP_URL);
  return window;
}
