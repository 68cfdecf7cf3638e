import { StudioError } from '../../core/problem.ts';
import type { Ledger } from '../../core/upload/upload.ts';
import { type Account, readAccount } from './account.ts';
import { Connection } from './connection.ts';
import { type Endpoint, endpointOf } from './endpoint.ts';
import type { Keychain } from './keychain.ts';
import { accountProblem } from './plan.ts';
import type { RehearsalServer } from './rehearsal/server.ts';

/** Where the key in use came from. `memory` lasts until the app closes; `none-needed` is a rehearsal without one. */
export type KeySource = 'environment' | 'keychain' | 'memory' | 'none-needed' | 'missing';

/** The plan is redrawn on every edit, and the quota may be read only 60 times a minute. */
const ACCOUNT_FRESH_MS = 60_000;
const REHEARSAL_KEY = 'wordclock-rehearsal';

/** Where uploads go and with which key. It is the user's, not a project's: no project file has any say in it. */
export class Access {
  readonly #environment: NodeJS.ProcessEnv;
  readonly #keychain: Keychain | undefined;
  readonly #pasted: Partial<Record<Ledger, string>> = {};
  #server: RehearsalServer | null = null;
  #current: { key: string; connection: Connection; account?: { value: Account; at: number } } | null = null;

  constructor(environment: NodeJS.ProcessEnv, keychain?: Keychain) {
    this.#environment = environment;
    this.#keychain = keychain;
  }

  get endpoint(): Endpoint {
    return endpointOf(this.#server?.url ?? this.#environment.WORDCLOCK_ROBLOX_URL);
  }

  /** Whether the rehearsal is the studio's own, which the user can end. */
  get ownsRehearsal(): boolean {
    return this.#server !== null;
  }

  async setRehearsing(on: boolean): Promise<void> {
    if (on) this.#server ??= await (await import('./rehearsal/server.ts')).startRehearsal();
    else {
      await this.#server?.close();
      this.#server = null;
    }
  }

  async keySource(): Promise<KeySource> {
    return (await this.#key()).source;
  }

  /** Null without a key. The same connection serves while nothing changes, so that its pacing carries over. */
  async connection(): Promise<Connection | null> {
    const { key } = await this.#key();
    const { endpoint } = this;
    if (key === null) return null;
    if (this.#current?.key !== key || this.#current.connection.endpoint.url !== endpoint.url) {
      this.#current = { key, connection: new Connection(endpoint, key) };
    }
    return this.#current.connection;
  }

  /** Null without a key. */
  async account(signal: AbortSignal): Promise<Account | null> {
    const connection = await this.connection();
    const current = this.#current;
    if (!connection || !current) return null;
    if (!current.account || performance.now() - current.account.at > ACCOUNT_FRESH_MS) {
      current.account = { value: await readAccount(connection, signal), at: performance.now() };
    }
    return current.account.value;
  }

  forgetAccount(): void {
    if (this.#current) this.#current.account = undefined;
  }

  /** Keeps a key that Roblox does not refuse. */
  async saveKey(key: string, signal: AbortSignal): Promise<void> {
    const { endpoint } = this;
    const problem = accountProblem(await readAccount(new Connection(endpoint, key), signal), null);
    if (problem) throw new StudioError(problem);
    const isKept = endpoint.ledger === 'live' && (await this.#keychain?.write(key));
    this.#pasted[endpoint.ledger] = isKept ? undefined : key;
  }

  async forgetKey(): Promise<void> {
    const { ledger } = this.endpoint;
    this.#pasted[ledger] = undefined;
    this.#current = null;
    if (ledger === 'live') await this.#keychain?.clear();
  }

  /** The keychain's key is for Roblox alone, and never goes to whatever listens on a loopback port. */
  async #key(): Promise<{ key: string | null; source: KeySource }> {
    const { ledger } = this.endpoint;
    const fromEnvironment = this.#environment.ROBLOX_API_KEY?.trim();
    if (fromEnvironment) return { key: fromEnvironment, source: 'environment' };
    const pasted = this.#pasted[ledger];
    if (pasted) return { key: pasted, source: 'memory' };
    if (ledger === 'rehearsal') return { key: REHEARSAL_KEY, source: 'none-needed' };
    const key = (await this.#keychain?.read()) ?? null;
    return { key, source: key === null ? 'missing' : 'keychain' };
  }
}
