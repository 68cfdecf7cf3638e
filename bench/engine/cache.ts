import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** Remembers a slow result in `folder`, if one is given. Delete the folder when what produces it changes. */
export async function cached<Result>(
  folder: string | undefined,
  key: (string | Float32Array)[],
  produce: () => Promise<Result>,
): Promise<Result> {
  if (!folder) return produce();
  const path = join(folder, key.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex'));
  if (existsSync(path)) return deserialize(readFileSync(path));
  const result = await produce();
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, serialize(result));
  return result;
}
