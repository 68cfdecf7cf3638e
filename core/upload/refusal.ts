export type Refusal =
  /** The text filter refused the name or the description. */
  | 'label'
  /** The key, the account or its role in the group. No other file would fare better. */
  | 'account'
  | 'quota'
  | 'rate'
  /** Something about this one file. */
  | 'file'
  /** The server failed part of the way, and may have created the asset. */
  | 'uncertain';

/** A time-out, an aborted and a cancelled request: client errors by number, but none says that nothing was done. */
const INTERRUPTED = [408, 409, 499];

/**
 * Sorts a failed creation. `status` is null for an error inside an operation. Roblox documents no reply for a spent
 * quota or a missing role, so those are told by their wording.
 */
export function refusalOf(status: number | null, message: string): Refusal {
  if (status !== null && (status < 400 || status >= 500 || INTERRUPTED.includes(status))) return 'uncertain';
  if (/(name|description).{0,20}(moderated|length|inappropriate)/i.test(message)) return 'label';
  if (/quota|upload limit|monthly limit|price|robux|insufficient funds/i.test(message)) return 'quota';
  if (status === 429) return 'rate';
  if (status === 401 || status === 403 || status === 404) return 'account';
  return /(user|account).{0,20}(moderated|banned)|permission|unauthori[sz]ed|api key/i.test(message)
    ? 'account'
    : 'file';
}
