const MOST_BLOCKS = 100_000;
/** After this many pages with no refusal a larger one is tried, since the limit may have been one of results. */
const PAGES_BEFORE_GROWING = 16;

/** Finds how many blocks a node allows in one query for logs, by bisecting between what it took and what it refused. */
export class PageSize {
  #accepted = 0;
  #refused = Infinity;
  #pagesSinceRefusal = 0;

  get next(): number {
    if (this.#refused === Infinity) return MOST_BLOCKS;
    if (this.#accepted === 0) return Math.ceil(this.#refused / 4);
    const doubled = Math.min(2 * this.#accepted, MOST_BLOCKS);
    if (this.#pagesSinceRefusal >= PAGES_BEFORE_GROWING) return doubled;
    const gap = this.#refused - this.#accepted;
    // Close to the limit, a further refusal costs more than a slightly larger page saves.
    return gap <= this.#accepted / 4 ? this.#accepted : Math.min(doubled, this.#accepted + Math.floor(gap / 2));
  }

  accept(blocks: number): void {
    this.#accepted = Math.max(this.#accepted, blocks);
    if (blocks >= this.#refused) this.#refused = MOST_BLOCKS + 1;
    this.#pagesSinceRefusal++;
  }

  refuse(blocks: number): void {
    this.#refused = Math.min(this.#refused, blocks);
    if (blocks <= this.#accepted) this.#accepted = 0;
    this.#pagesSinceRefusal = 0;
  }
}
