import { unzipSync } from 'fflate';
import { StudioError } from '../../problem.ts';
import { MOST_UNPACKED_MEGABYTES, tooLarge } from '../limits.ts';

export const damaged = (file: string, cause?: unknown): StudioError =>
  new StudioError(
    {
      code: 'script-damaged',
      message: `${file} cannot be opened: it is damaged, protected by a password, or not what its name says.`,
      fix: 'Open it in the program that made it, and save it again without a password.',
    },
    { cause },
  );

/** The XML parts of an Office file. No part is unpacked beyond its declared size, and those are added up first. */
export function unpack(bytes: Uint8Array, file: string, mainPart: RegExp): Record<string, Uint8Array> {
  const isXml = (name: string): boolean => /\.(?:xml|rels)$/i.test(name);
  let declared = 0;
  let parts: Record<string, Uint8Array> = {};
  try {
    unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        // XML always shrinks, so a part that claims otherwise is counted at the most that it could unpack to.
        if (isXml(name)) declared += size > originalSize + 64 ? size * 1000 : originalSize;
        return false;
      },
    });
    if (declared <= MOST_UNPACKED_MEGABYTES * 1e6) parts = unzipSync(bytes, { filter: ({ name }) => isXml(name) });
  } catch (cause) {
    throw damaged(file, cause);
  }
  if (declared > MOST_UNPACKED_MEGABYTES * 1e6)
    throw tooLarge(`${file} unpacks to over ${MOST_UNPACKED_MEGABYTES} MB.`);
  if (!Object.keys(parts).some((name) => mainPart.test(name))) throw damaged(file);
  return parts;
}
