/** What Roblox's introspection says of a key. */
export type KeyFacts = {
  name: string | null;
  userId: string | null;
  enabled: boolean;
  expired: boolean;
  expiresAt: string | null;
  /** Null when the reply lists none, which is not the same as an empty list. */
  scopes: { name: string; operations: string[]; groupIds: string[] }[] | null;
};

/** Why this key cannot upload to the group, or null. A group role is not visible here, so null is no promise. */
export function keyFault(key: KeyFacts, group: string | null): string | null {
  if (key.expired) return 'The API key has expired.';
  if (!key.enabled) return 'The API key is disabled.';
  if (key.scopes === null) return null;
  const scopes = key.scopes.filter((scope) => /^assets?$/i.test(scope.name));
  const lacking = (among: typeof scopes): string[] =>
    ['read', 'write'].filter((needed) => !among.some(({ operations }) => operations.includes(needed)));
  const missing = lacking(scopes);
  if (missing.length > 0) return `The API key lacks the ${missing.map((name) => `asset:${name}`).join(' and ')} scope.`;
  const forGroup = scopes.filter(
    ({ groupIds }) => group === null || groupIds.length === 0 || groupIds.includes('*') || groupIds.includes(group),
  );
  return lacking(forGroup).length > 0 ? `The API key may not upload to group ${group}.` : null;
}
