import { z } from 'zod';
import type { Take } from '../take.ts';
import type { Span } from '../transcript.ts';

/** A rehearsal's ids are made up, so they are journalled and exported apart from real ones. */
export type Ledger = 'live' | 'rehearsal';

/** Roblox's ids are 64-bit. They go into URLs and Luau, so nothing but digits may pass. */
export const robloxIdSchema = z.string().regex(/^[1-9]\d{0,18}$/, 'expected a Roblox id, which is a whole number');
/** The key is sent to this path, so neither a reply nor a project may aim it elsewhere. */
export const operationSchema = z.string().regex(/^operations\/[\w-]{1,200}$/);
export const audioHashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/**
 * How far each state is along an upload's life, which only moves forward.
 * `sending` is written before the request; found with no upload running, it means the same as `unknown`.
 * `refused` certainly created nothing. `abandoned` is an open attempt that a person chose to send again.
 */
const STAGES = {
  sending: 0,
  unknown: 1,
  refused: 1,
  processing: 2,
  abandoned: 3,
  failed: 3,
  pending: 4,
  approved: 4,
  rejected: 4,
} as const;

export type UploadState = keyof typeof STAGES;
export type Moderation = 'pending' | 'approved' | 'rejected';

export const uploadSchema = z
  .object({
    id: z.string().min(1),
    revision: z.int().nonnegative(),
    audio: audioHashSchema,
    group: robloxIdSchema,
    /** Where the audio was when it was sent. Only for people: `audio` is what identifies it. */
    file: z.string(),
    /** As the Creator Dashboard lists it. */
    name: z.string(),
    sentAt: z.iso.datetime(),
    state: z.enum(Object.keys(STAGES) as UploadState[]),
    operation: operationSchema.nullable().default(null),
    assetId: robloxIdSchema.nullable().default(null),
    /** Why it is in that state, where that needs saying. */
    detail: z.string().nullable().default(null),
  })
  .refine((upload) => (upload.assetId !== null) === (STAGES[upload.state] === STAGES.pending), {
    message: 'pending, approved and rejected uploads have an assetId, and no others',
  });

/** One attempt to create an asset. */
export type Upload = z.infer<typeof uploadSchema>;

/** All that a ledger knows. `clips` gives the audio hash for a clip key. */
export type Records = { uploads: Upload[]; clips: Map<string, string> };

export const clipKey = (take: Pick<Take, 'sourceHash' | 'startMs' | 'endMs'>): string =>
  `${take.sourceHash}:${take.startMs}-${take.endMs}`;

/** Of two copies of one attempt. An old lock file, restored by git, can therefore never take an id away. */
export const isFurther = (a: Upload, b: Upload): boolean =>
  (STAGES[a.state] - STAGES[b.state] || a.revision - b.revision) > 0;

/** Which of several attempts speaks for the audio: one that plays, then one that may yet, then the rest. */
const PRECEDENCE: UploadState[][] = [
  ['approved', 'pending'],
  ['processing', 'sending', 'unknown'],
  ['rejected'],
  ['failed'],
  ['refused', 'abandoned'],
];

const rankOf = ({ state }: Upload): number => PRECEDENCE.findIndex((states) => states.includes(state));

export const byAge = (a: Upload, b: Upload): number =>
  a.sentAt === b.sentAt ? Number(a.id > b.id) - Number(a.id < b.id) : a.sentAt > b.sentAt ? 1 : -1;

/** The attempt that stands for each audio hash. */
export function standingUploads(uploads: readonly Upload[]): Map<string, Upload> {
  const worstFirst = uploads.toSorted((a, b) => rankOf(b) - rankOf(a) || byAge(a, b));
  return new Map(worstFirst.map((upload) => [upload.audio, upload]));
}

/** The group that last received an asset. */
export function latestGroup(uploads: readonly Upload[]): string | null {
  return (
    uploads
      .filter((upload) => upload.assetId)
      .toSorted(byAge)
      .at(-1)?.group ?? null
  );
}

/** The uploaded stretches of each source, by its hash, other than the clips that are `known`. */
export function uploadedCuts({ uploads, clips }: Records, known: ReadonlySet<string>): Map<string, Span[]> {
  const sent = new Set(uploads.filter((upload) => rankOf(upload) <= 1).map((upload) => upload.audio));
  const cuts = [...clips].flatMap(([key, audio]) => {
    const [sourceHash = '', startMs, endMs] = key.split(/[:-]/);
    return sent.has(audio) && !known.has(key) ? { sourceHash, startMs: Number(startMs), endMs: Number(endMs) } : [];
  });
  return Map.groupBy(cuts, (cut) => cut.sourceHash);
}
