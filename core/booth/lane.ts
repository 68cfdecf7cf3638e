export type LaneRules<Item, Draft> = {
  /** Past this many waiting items, the oldest is dropped. */
  capacity: number;
  drop: (item: Item) => void;
  /** Items go before the draft, unless this says otherwise of the next one. */
  isDraftFirst?: (draft: Draft, next: Item) => boolean;
  /** Neither may reject. */
  work: (item: Item) => Promise<void>;
  workOnDraft: (draft: Draft) => Promise<void>;
};

/** What waits for a model that does one thing at a time: a short queue, and one slot for a draft. */
export class Lane<Item, Draft> {
  dropped = 0;
  readonly #rules: LaneRules<Item, Draft>;
  readonly #items: Item[] = [];
  #draft: Draft | null = null;
  #working: Promise<void> | null = null;

  constructor(rules: LaneRules<Item, Draft>) {
    this.#rules = rules;
  }

  get waiting(): number {
    return this.#items.length;
  }

  /** The waiting draft is forgotten too if it is `outdated` by this item. */
  add(item: Item, outdated: (draft: Draft) => boolean): void {
    if (this.#draft && outdated(this.#draft)) this.#draft = null;
    this.#items.push(item);
    for (const oldest of this.#items.splice(0, this.#items.length - this.#rules.capacity)) {
      this.dropped++;
      this.#rules.drop(oldest);
    }
    this.#working ??= this.#work();
  }

  /** The newest draft wins the slot. */
  offer(draft: Draft): void {
    this.#draft = draft;
    this.#working ??= this.#work();
  }

  /** Resolves when nothing waits or is under way. */
  async idle(): Promise<void> {
    await this.#working;
  }

  async #work(): Promise<void> {
    const { isDraftFirst, work, workOnDraft } = this.#rules;
    for (;;) {
      const [draft, [next]] = [this.#draft, this.#items];
      if (draft && (!next || isDraftFirst?.(draft, next))) {
        this.#draft = null;
        await workOnDraft(draft);
      } else if (next) {
        this.#items.shift();
        await work(next);
      } else break;
    }
    this.#working = null;
  }
}
