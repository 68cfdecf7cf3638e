import type { Label } from '../../core/upload/names.ts';
import type { Quota } from '../../core/upload/quota.ts';
import { type Connection, isRateLimited, type Reply, type Request } from './connection.ts';
import { audioQuotasIn, grantsSchema } from './replies.ts';

export type Payload = { bytes: Uint8Array; mediaType: string };

const EXTENSIONS: Record<string, string> = { 'audio/mpeg': 'mp3', 'audio/ogg': 'ogg', 'audio/flac': 'flac' };
/** Roblox publishes no batch limit for grants, so they go in modest ones. */
const GRANTS_PER_REQUEST = 25;
/** With waits that double from a second, the last try comes after half a minute. */
export const MOST_TRIES = 6;
const MOST_QUOTA_PAGES = 10;

export function createRequest(group: string, label: Label, { bytes, mediaType }: Payload): Request {
  const body = new FormData();
  // A price of 0 makes Roblox refuse an upload that it would charge for.
  const creationContext = { creator: { groupId: group }, expectedPrice: 0 };
  const { name: displayName, description } = label;
  body.set('request', JSON.stringify({ assetType: 'Audio', displayName, description, creationContext }));
  const file = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mediaType });
  body.set('fileContent', file, `audio.${EXTENSIONS[mediaType] ?? 'wav'}`);
  return { route: 'create', method: 'POST', path: '/assets/v1/assets', body, bodyBytes: bytes.length };
}

export const operationRequest = (operation: string): Request => ({
  route: 'operation',
  method: 'GET',
  path: `/assets/v1/${operation}`,
});

/** For requests that do no harm when repeated. */
async function sendPatiently(connection: Connection, request: Request, signal: AbortSignal): Promise<Reply> {
  for (let tries = 1; ; tries++) {
    const reply = await connection.send(request, signal);
    if (!isRateLimited(reply) || tries === MOST_TRIES) return reply;
  }
}

/** What Get Asset is asked for. Without a mask it is not documented to include the moderation state. */
const ASSET_FIELDS = 'assetType,displayName,creationContext,moderationResult,state';

export function getAsset(connection: Connection, assetId: string, signal: AbortSignal): Promise<Reply> {
  const path = `/assets/v1/assets/${assetId}?readMask=${ASSET_FIELDS}`;
  return sendPatiently(connection, { route: 'asset', method: 'GET', path }, signal);
}

/** The tightest of the user's quotas for audio uploads, or null when none can be read. */
export async function readQuota(connection: Connection, userId: string, signal: AbortSignal): Promise<Quota | null> {
  const filter = encodeURIComponent('quotaType == RateLimitUpload && assetType == Audio');
  const found: Quota[] = [];
  for (let page = 0, token = ''; page < MOST_QUOTA_PAGES; page++) {
    const path = `/cloud/v2/users/${userId}/asset-quotas?maxPageSize=100&filter=${filter}${token}`;
    const reply = await connection.send({ route: 'quota', method: 'GET', path }, signal);
    if (reply.kind !== 'ok') return null;
    const { quotas, nextPage } = audioQuotasIn(reply.body);
    found.push(...quotas);
    if (!nextPage) break;
    token = `&pageToken=${encodeURIComponent(nextPage)}`;
  }
  return found.sort((a, b) => a.left - b.left)[0] ?? null;
}

export type Grants = { granted: string[]; refused: { assetId: string; reason: string }[] };

/** Only an id listed as a success counts as one: without the scope, Roblox may answer 200 and do nothing. */
export async function grantUse(
  connection: Connection,
  universe: string,
  assetIds: readonly string[],
  signal: AbortSignal,
): Promise<Grants> {
  const grants: Grants = { granted: [], refused: [] };
  for (let first = 0; first < assetIds.length; first += GRANTS_PER_REQUEST) {
    const batch = assetIds.slice(first, first + GRANTS_PER_REQUEST);
    // The ids are numbers here, and written as their digits because a double may not hold them.
    const requests = batch.map((id) => `{"assetId":${id}}`).join(',');
    const body = `{"subjectType":"Universe","subjectId":"${universe}","action":"Use","requests":[${requests}]}`;
    const path = '/asset-permissions-api/v1/assets/permissions';
    const reply = await sendPatiently(connection, { route: 'grant', method: 'PATCH', path, body }, signal);
    const { successAssetIds, errors } = grantsSchema.parse(reply.kind === 'ok' ? reply.body : null);
    const otherwise = reply.kind === 'ok' ? 'Not confirmed: the key may lack asset-permissions:write.' : reply.message;
    for (const assetId of batch) {
      const code = errors.find((error) => error.assetId === assetId)?.code;
      if (successAssetIds.includes(assetId)) grants.granted.push(assetId);
      else grants.refused.push({ assetId, reason: code ? connection.clean(code) : otherwise });
    }
  }
  return grants;
}
