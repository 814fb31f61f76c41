const AT_FIRST = 20;

/** The newest entries of a table's log. Most come over the socket; those that were missed are fetched. */
export class LogTail<Entry> {
  readonly #known = new Map<number, Entry>();
  readonly #fetch: (skip: number) => Promise<readonly Entry[]>;
  readonly #changed: (entries: Entry[], hasEarlier: boolean) => void;
  #from?: number;
  #logged = 0;
  #fetching = false;

  constructor(
    fetch: (skip: number) => Promise<readonly Entry[]>,
    changed: (entries: Entry[], hasEarlier: boolean) => void,
  ) {
    this.#fetch = fetch;
    this.#changed = changed;
  }

  /** The first copy of an entry stands, so a table cannot rewrite what this page has checked. */
  add(first: number, entries: readonly Entry[]): void {
    for (const [offset, entry] of entries.entries()) {
      if (!this.#known.has(first + offset)) this.#known.set(first + offset, entry);
    }
    const inOrder = [...this.#known].sort(([a], [b]) => a - b).map(([, entry]) => entry);
    this.#changed(inOrder, inOrder.length > 0 && !this.#known.has(0));
  }

  /** Fetches what is missing of a log that holds `logged` entries. A failure is tried again on the next call. */
  async catchUp(logged = this.#logged): Promise<void> {
    this.#logged = logged;
    this.#from ??= Math.max(0, logged - AT_FIRST);
    while (this.#from < logged && this.#known.has(this.#from)) this.#from++;
    if (this.#from >= logged || this.#fetching) return;
    const skip = this.#from;
    this.#fetching = true;
    const entries = await this.#fetch(skip).catch(() => []);
    this.#fetching = false;
    this.add(skip, entries);
  }

  loadEarlier(): Promise<void> {
    this.#from = 0;
    return this.catchUp();
  }
}
