import { z } from 'zod';
import type { KeyFacts } from '../../core/upload/key-check.ts';
import type { Quota } from '../../core/upload/quota.ts';
import { type Moderation, operationSchema, robloxIdSchema } from '../../core/upload/upload.ts';

/** Whole numbers are kept as their digits, since an id may be beyond what a double holds. Null for other text. */
export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
      typeof value === 'number' ? (context?.source ?? String(value)) : value,
    );
  } catch {
    return null;
  }
}

/** Roblox's guides and schemas disagree on many fields, and one odd field must not lose the id beside it. */
const lenient = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodNullable<T>> => schema.nullable().catch(null);
const text = lenient(z.string());
const listOf = <T extends z.ZodType>(item: T): z.ZodCatch<z.ZodArray<T>> => z.array(item).catch([]);
const time = lenient(z.iso.datetime({ offset: true, local: true }));

const errorSchema = z.object({
  message: text,
  title: text,
  code: text,
  error: lenient(z.union([z.string(), z.object({ message: text, code: text })])),
  errors: lenient(z.union([z.array(z.object({ message: text })), z.record(z.string(), z.array(z.string()))])),
});

/** The explanation in any of Open Cloud's error shapes, or null. */
export function messageIn(body: unknown): string | null {
  const { message, title, code, error, errors } = errorSchema.safeParse(body).data ?? {};
  const listed = Array.isArray(errors) ? errors.map((entry) => entry.message) : Object.values(errors ?? {}).flat();
  const nested = typeof error === 'string' ? error : error?.message || error?.code;
  return message || listed.join(' ').trim() || nested || title || code || null;
}

const MODERATIONS: Record<string, Moderation> = { approved: 'approved', rejected: 'rejected' };

export const assetSchema = z
  .object({
    assetId: lenient(robloxIdSchema),
    path: text,
    displayName: text,
    assetType: text,
    state: text,
    creationContext: lenient(z.object({ creator: z.object({ groupId: text }) })),
    moderationResult: lenient(z.object({ moderationState: text })),
  })
  .transform((asset) => ({
    id: asset.assetId ?? robloxIdSchema.safeParse(asset.path?.replace(/^assets\//, '')).data ?? null,
    name: asset.displayName,
    isAudio: /^(ASSET_TYPE_)?AUDIO$/i.test(asset.assetType ?? ''),
    isArchived: /ARCHIVED$/i.test(asset.state ?? ''),
    group: asset.creationContext?.creator.groupId ?? null,
    // Any other value, or none, is not yet a verdict.
    moderation:
      MODERATIONS[asset.moderationResult?.moderationState?.toLowerCase().split('_').at(-1) ?? ''] ?? 'pending',
  }));

export type Operation = {
  path: string | null;
  asset: { id: string; moderation: Moderation } | null;
  error: string | null;
};

const failure = lenient(z.object({ code: text, message: text }));

const operationReplySchema = z.object({
  path: lenient(operationSchema),
  operationId: text,
  response: lenient(assetSchema),
  error: failure,
  status: failure,
});

export function operationIn(body: unknown): Operation {
  const reply = operationReplySchema.safeParse(body).data;
  const byId = reply?.operationId ? operationSchema.safeParse(`operations/${reply.operationId}`).data : undefined;
  // In a Status, code 0 means that all went well.
  const fault = [reply?.error, reply?.status].find(
    (status) => status && status.code !== '0' && (status.message || status.code),
  );
  return {
    path: reply?.path ?? byId ?? null,
    asset: reply?.response?.id ? { id: reply.response.id, moderation: reply.response.moderation } : null,
    error: fault ? fault.message || `Error ${fault.code}` : null,
  };
}

const keySchema = z.object({
  name: text,
  authorizedUserId: lenient(robloxIdSchema),
  enabled: z.boolean().catch(true),
  expired: z.boolean().catch(false),
  expirationTimeUtc: time,
  scopes: lenient(
    z.array(z.object({ name: z.string(), operations: listOf(z.string()), groupIds: listOf(z.string()) })),
  ),
});

export function keyFactsIn(body: unknown): KeyFacts | null {
  const key = keySchema.safeParse(body).data;
  if (!key) return null;
  const { name, enabled, scopes, expirationTimeUtc: expiresAt } = key;
  const expired = key.expired || (expiresAt !== null && Date.parse(expiresAt) < Date.now());
  return { name, userId: key.authorizedUserId, enabled, expired, expiresAt, scopes };
}

const count = z.string().regex(/^\d+$/).transform(Number);

const quotasSchema = z.object({
  assetQuotas: listOf(
    z.object({
      quotaType: text,
      assetType: text,
      usage: count.catch(0),
      capacity: lenient(count),
      usageResetTime: time,
      usageResetAt: time,
    }),
  ),
  nextPageToken: text,
});

export function audioQuotasIn(body: unknown): { quotas: Quota[]; nextPage: string | null } {
  const page = quotasSchema.safeParse(body).data;
  const quotas = (page?.assetQuotas ?? []).flatMap(({ quotaType, assetType, usage, capacity, ...reset }): Quota[] => {
    const isAudioUpload = /^rate_?limit_?upload$/i.test(quotaType ?? '') && /^audio$/i.test(assetType ?? '');
    if (!isAudioUpload || capacity === null) return [];
    const resetsAt = reset.usageResetTime ?? reset.usageResetAt;
    return [{ source: 'live', left: Math.max(0, capacity - usage), capacity, resetsAt }];
  });
  return { quotas, nextPage: page?.nextPageToken || null };
}

export const grantsSchema = z
  .object({ successAssetIds: listOf(z.string()), errors: listOf(z.object({ assetId: text, code: text })) })
  .catch({ successAssetIds: [], errors: [] });
