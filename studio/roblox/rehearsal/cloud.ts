import { randomInt, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { MAX_UPLOAD_BYTES } from '../../../core/upload/limits.ts';

export type Answer = { status: number; body?: unknown; headers?: Record<string, string> };

export type RehearsedAsset = {
  id: string;
  operation: string;
  name: string;
  description: string;
  group: string;
  mediaType: string;
  bytes: Uint8Array;
  createdAt: number;
  verdict: 'Approved' | 'Rejected';
  grants: Set<string>;
};

export type Terms = {
  quota: number;
  /** From creation until the operation is done. */
  processingMs: number;
  /** From creation until moderation gives its verdict. */
  reviewMs: number;
};

/** Sixteen digits that start with 9000, so that one is known at sight and cannot name a real sound. */
const FIRST_ID = 9_000_000_000_000_000;
const USER_ID = 1;
const LONGEST_NAME = 50;
const MONTH_MS = 30 * 24 * 3600_000;

/** What a file of each content type starts with. */
const SIGNATURES: Record<string, RegExp> = {
  'audio/wav': /^RIFF/,
  'audio/flac': /^(fLaC|ID3)/,
  'audio/ogg': /^OggS/,
  'audio/mpeg': /^(ID3|\xff|\0)/,
};

const creationSchema = z.object({
  assetType: z.literal('Audio'),
  displayName: z.string(),
  description: z.string().max(1000),
  creationContext: z.object({ creator: z.object({ groupId: z.coerce.string().regex(/^\d+$/) }) }),
});

const grantSchema = z.object({
  subjectType: z.literal('Universe'),
  subjectId: z.string(),
  action: z.literal('Use'),
  requests: z.array(z.object({ assetId: z.number() })),
});

export const refusal = (status: number, code: string, message: string): Answer => ({ status, body: { code, message } });
const invalid = (message: string): Answer => refusal(400, 'INVALID_ARGUMENT', message);

/** The documented behaviour of Open Cloud's audio endpoints, held in memory. Like Roblox, it never de-duplicates. */
export class Cloud {
  readonly assets: RehearsedAsset[] = [];
  readonly terms: Terms;
  readonly #resetsAt = new Date(Date.now() + MONTH_MS).toISOString();
  /** A random start, so that a restarted server does not hand out its old ids again. */
  readonly #firstId = FIRST_ID + randomInt(1_000_000) * 100_000;

  constructor(terms: Terms) {
    this.terms = terms;
  }

  async create(form: FormData): Promise<Answer> {
    const [request, file] = [form.get('request'), form.get('fileContent')];
    if (typeof request !== 'string' || !(file instanceof File)) return invalid('request and fileContent are required.');
    const { displayName, description, creationContext } = creationSchema.parse(JSON.parse(request));
    if (displayName.length === 0 || displayName.length > LONGEST_NAME) return invalid('Asset name length is invalid.');
    const bytes = Buffer.from(await file.arrayBuffer());
    if (bytes.length > MAX_UPLOAD_BYTES) return invalid('The file is too large.');
    if (!SIGNATURES[file.type]?.test(bytes.toString('latin1', 0, 4)))
      return invalid('The file is not of its content type.');
    // Roblox does not document this reply.
    if (this.assets.length >= this.terms.quota) return refusal(429, 'RESOURCE_EXHAUSTED', 'Upload quota exceeded.');
    const operation = `operations/${randomUUID()}`;
    this.assets.push({
      id: String(this.#firstId + this.assets.length),
      operation,
      name: displayName,
      description,
      group: creationContext.creator.groupId,
      mediaType: file.type,
      bytes,
      createdAt: Date.now(),
      verdict: 'Approved',
      grants: new Set(),
    });
    return { status: 200, body: { path: operation } };
  }

  operation(id: string): Answer {
    const path = `operations/${id}`;
    const asset = this.assets.find(({ operation }) => operation === path);
    if (!asset) return refusal(404, 'NOT_FOUND', 'No such operation.');
    if (Date.now() - asset.createdAt < this.terms.processingMs) return { status: 200, body: { path } };
    return { status: 200, body: { path, done: true, response: this.#describe(asset) } };
  }

  asset(id: string): Answer {
    const asset = this.assets.find((known) => known.id === id);
    return asset ? { status: 200, body: this.#describe(asset) } : refusal(404, 'NOT_FOUND', 'No such asset.');
  }

  quota(): Answer {
    const amounts = { usage: this.assets.length, capacity: this.terms.quota, usageResetTime: this.#resetsAt };
    const path = `users/${USER_ID}/asset-quotas/audio`;
    const assetQuotas = [{ path, quotaType: 'RATE_LIMIT_UPLOAD', assetType: 'AUDIO', period: 'MONTH', ...amounts }];
    return { status: 200, body: { assetQuotas } };
  }

  introspect(json: unknown): Answer {
    z.object({ apiKey: z.string().min(1) }).parse(json);
    const scopes = [
      { name: 'asset', operations: ['read', 'write'], groupIds: ['*'], userIds: ['*'] },
      { name: 'asset-permissions', operations: ['write'] },
    ];
    return {
      status: 200,
      body: { name: 'Rehearsal', authorizedUserId: USER_ID, scopes, enabled: true, expired: false },
    };
  }

  grant(json: unknown): Answer {
    const { subjectId, requests } = grantSchema.parse(json);
    const body = { successAssetIds: [] as number[], errors: [] as { assetId: number; code: string }[] };
    for (const { assetId } of requests) {
      const grants = this.assets.find(({ id }) => id === String(assetId))?.grants.add(subjectId);
      if (grants) body.successAssetIds.push(assetId);
      else body.errors.push({ assetId, code: 'AssetNotFound' });
    }
    return { status: 200, body };
  }

  #describe(asset: RehearsedAsset): object {
    const isReviewed = Date.now() - asset.createdAt >= this.terms.reviewMs;
    return {
      path: `assets/${asset.id}`,
      assetId: asset.id,
      revisionId: '1',
      revisionCreateTime: new Date(asset.createdAt).toISOString(),
      displayName: asset.name,
      description: asset.description,
      assetType: 'Audio',
      creationContext: { creator: { groupId: asset.group } },
      moderationResult: { moderationState: isReviewed ? asset.verdict : 'Reviewing' },
      state: 'Active',
    };
  }
}
