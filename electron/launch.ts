import { spawnSync } from 'node:child_process';
import electron from 'electron';

// `npm start`. Outside Electron, its package gives the path of the program. Chromium refuses root with its sandbox on.
const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const { status } = spawnSync(String(electron), ['.', ...sandbox, ...process.argv.slice(2)], { stdio: 'inherit' });
process.exitCode = status ?? 1;
