import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { ZodError } from 'zod';
import { StudioError } from '../../core/problem.ts';
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '../../core/settings.ts';
import { writablePath } from './paths.ts';

const SETTINGS_FILE = 'wordclock.json';

export function readSettings(folder: string): Settings {
  const path = join(folder, SETTINGS_FILE);
  if (!existsSync(path)) return DEFAULT_SETTINGS;
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return text.trim() === '' ? DEFAULT_SETTINGS : settingsSchema.parse(JSON.parse(text));
  } catch (cause) {
    if (!(cause instanceof ZodError || cause instanceof SyntaxError)) throw cause;
    throw new StudioError(
      {
        code: 'settings-invalid',
        message: `${SETTINGS_FILE} cannot be read: ${cause instanceof ZodError ? describeIssues(cause) : cause.message}.`,
        fix: `Correct it as UTF-8 JSON (the settings are ${Object.keys(DEFAULT_SETTINGS).join(', ')}), or delete it.`,
      },
      { cause },
    );
  }
}

const isGroup = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);

function withoutDefaults(value: unknown, usual: unknown): unknown {
  if (!isGroup(value) || !isGroup(usual)) return value;
  const changed = Object.entries(value).filter(([name, own]) => !isDeepStrictEqual(own, usual[name]));
  return Object.fromEntries(changed.map(([name, own]) => [name, withoutDefaults(own, usual[name])]));
}

/** Writes only what differs from the defaults, so that a later release's better default reaches the project. */
export function writeSettings(folder: string, settings: Settings): void {
  const text = JSON.stringify(withoutDefaults(settings, DEFAULT_SETTINGS), null, 2);
  writeFileAtomic.sync(writablePath(folder, SETTINGS_FILE), `${text}\n`);
}

export function describeIssues(error: ZodError): string {
  return error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('; ');
}
