/** Beyond this many keys in one period the oldest is forgotten, so that many addresses cannot fill the memory. */
const MOST_KEYS = 50_000;

/** Counts what each key has used in the present period. It lives in memory, so a restart begins the count again. */
export class Allowance {
  readonly #period: number;
  readonly #used = new Map<string, number>();
  #endsAt = 0;

  /** `period` is in milliseconds. Periods are counted from 1970, so a day ends at 00:00 UTC. */
  constructor(period: number) {
    this.#period = period;
  }

  /** Uses one of the key's `limit`, or returns `false` if none is left. */
  take(key: string, limit: number, now: number): boolean {
    if (now >= this.#endsAt) {
      this.#used.clear();
      this.#endsAt = now - (now % this.#period) + this.#period;
    }
    const used = this.#used.get(key) ?? 0;
    if (used >= limit) return false;
    this.#used.set(key, used + 1);
    if (this.#used.size > MOST_KEYS) this.#used.delete(this.#used.keys().next().value as string);
    return true;
  }
}

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
