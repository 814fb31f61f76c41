const ENTRIES_AT_FIRST = 20;

interface LogTailDeps<Entry> {
  fetch(skip: number): Promise<readonly unknown[]>;
  /** Returns `undefined` for an entry that cannot be read, which is then left out. */
  parse(entry: unknown): Entry | undefined;
  changed(entries: Entry[], hasEarlier: boolean): void;
}

/** The newest entries of a table's log. Most come over the socket; those that were missed are fetched. */
export class LogTail<Entry> {
  readonly #deps: LogTailDeps<Entry>;
  readonly #known = new Map<number, Entry | undefined>();
  #from?: number;
  #logged = 0;
  #fetching = false;

  constructor(deps: LogTailDeps<Entry>) {
    this.#deps = deps;
  }

  /** The first copy of an entry stands, so a table cannot rewrite what this client has checked. */
  add(first: number, entries: readonly unknown[]): void {
    for (const [offset, entry] of entries.entries()) {
      if (!this.#known.has(first + offset)) this.#known.set(first + offset, this.#deps.parse(entry));
    }
    const inOrder = [...this.#known].sort(([a], [b]) => a - b).flatMap(([, entry]) => entry ?? []);
    this.#deps.changed(inOrder, inOrder.length > 0 && !this.#known.has(0));
  }

  /** Fetches what is missing of a log that holds `logged` entries. A failure is tried again on the next call. */
  async catchUp(logged = this.#logged): Promise<void> {
    this.#logged = logged;
    this.#from ??= Math.max(0, logged - ENTRIES_AT_FIRST);
    while (this.#from < logged && this.#known.has(this.#from)) this.#from++;
    if (this.#from >= logged || this.#fetching) return;
    const skip = this.#from;
    this.#fetching = true;
    const entries = await this.#deps.fetch(skip).catch(() => []);
    this.#fetching = false;
    this.add(skip, entries);
  }

  loadEarlier(): Promise<void> {
    this.#from = 0;
    return this.catchUp();
  }
}
