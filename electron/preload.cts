// A sandboxed preload must be CommonJS, and can load nothing but Electron.
const { contextBridge, ipcRenderer, webUtils }: typeof import('electron') = require('electron');

const bridge: import('../core/bridge.ts').Bridge<unknown> = {
  call: (command, input) => ipcRenderer.invoke('call', command, input),
  onEvent: (listener) => void ipcRenderer.on('event', (_sender, event) => listener(event)),
  onMenu: (listener) => void ipcRenderer.on('menu', (_sender, action) => listener(action)),
  chooseFolder: (title) => ipcRenderer.invoke('choose-folder', title),
  pathOf: (file) => webUtils.getPathForFile(file),
  showOutput: () => ipcRenderer.invoke('show-output'),
  setTheme: (theme) => ipcRenderer.invoke('set-theme', theme),
};

contextBridge.exposeInMainWorld('wordclock', bridge);
