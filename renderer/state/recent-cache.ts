/** Holds the last few things asked for by take id, so that the next take is ready and memory stays flat. */
export class RecentCache<Value> {
  readonly #entries = new Map<number, Promise<Value>>();
  readonly #load: (takeId: number) => Promise<Value>;
  readonly #release: (value: Value) => void;

  /** The take on screen, its neighbours, and the reads that it is compared with. */
  static readonly SIZE = 6;

  constructor(load: (takeId: number) => Promise<Value>, release: (value: Value) => void = () => {}) {
    this.#load = load;
    this.#release = release;
  }

  get(takeId: number): Promise<Value> {
    const entry = this.#entries.get(takeId) ?? this.#load(takeId);
    this.#entries.delete(takeId);
    this.#entries.set(takeId, entry);
    // A failure is its asker's to show. It is not kept, since the file may be back by the next try.
    entry.catch(() => this.#entries.get(takeId) === entry && this.#entries.delete(takeId));
    for (const oldest of [...this.#entries.keys()].slice(0, -RecentCache.SIZE)) this.drop(oldest);
    return entry;
  }

  drop(takeId: number): void {
    this.#entries.get(takeId)?.then(this.#release, () => {});
    this.#entries.delete(takeId);
  }

  clear(): void {
    for (const takeId of [...this.#entries.keys()]) this.drop(takeId);
  }
}
