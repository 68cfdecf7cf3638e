import { z } from 'zod';
import { byAge, type Records, uploadSchema } from './upload.ts';

export const LOCK_VERSION = 1;

const lockSchema = z.object({
  version: z.literal(LOCK_VERSION),
  uploads: z.array(z.intersection(uploadSchema, z.object({ clips: z.array(z.string()) }))),
});

/** Throws a ZodError for anything else: a lock file read as empty would spend the quota again. */
export function parseLock(json: unknown): Records {
  const entries = lockSchema.parse(json).uploads;
  return {
    uploads: entries.map(({ clips: _, ...upload }) => upload),
    clips: new Map(entries.flatMap(({ clips, audio }) => clips.map((key) => [key, audio]))),
  };
}

/**
 * Sorted by audio hash, so that uploads made on two branches mostly land apart and git merges them. One upload a line,
 * so that a conflict never mixes the fields of two.
 */
export function formatLock({ uploads, clips }: Records): string {
  const clipsByAudio = Map.groupBy(clips.keys(), (key) => clips.get(key));
  const entries = uploads
    .filter((upload) => upload.state !== 'refused')
    .toSorted((a, b) => (a.audio === b.audio ? byAge(a, b) : a.audio > b.audio ? 1 : -1))
    .map(({ audio, file, group, state, assetId, operation, name, detail, sentAt, id, revision }) => {
      const keys = (clipsByAudio.get(audio) ?? []).toSorted();
      return { audio, file, group, state, assetId, operation, name, detail, sentAt, id, revision, clips: keys };
    });
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry, (_, value) => value ?? undefined)}`);
  return `{\n  "version": ${LOCK_VERSION},\n  "uploads": [${lines.join(',')}\n  ]\n}\n`;
}
