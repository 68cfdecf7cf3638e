import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import type { Keychain } from '../studio/roblox/keychain.ts';

/** Without a secret store, Linux falls back on a password built into Chromium, which hides nothing. */
function isReal(): boolean {
  if (!safeStorage.isEncryptionAvailable()) return false;
  return process.platform !== 'linux' || !['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend());
}

/**
 * Keeps the key in the user's data folder, never a project's, encrypted under a secret that the system holds.
 * The synchronous calls are used because only they report which Linux store is behind them.
 */
export function systemKeychain(dataFolder: string): Keychain {
  const path = join(dataFolder, 'roblox-key.enc');
  return {
    async read() {
      // In this order, so that macOS asks for keychain access only of someone who has saved a key.
      if (!existsSync(path) || !isReal()) return null;
      const sealed = await readFile(path);
      try {
        return safeStorage.decryptString(sealed);
      } catch {
        // The system's secret has changed, as on a new machine. The window asks for the key again.
        return null;
      }
    },
    async write(key) {
      if (!isReal()) return false;
      await mkdir(dataFolder, { recursive: true });
      await writeFileAtomic(path, safeStorage.encryptString(key), { mode: 0o600 });
      return true;
    },
    clear: () => rm(path, { force: true }),
  };
}
