/** Named background work that can all be stopped at once. Starting a name again replaces its timer. */
export class Timers {
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #onError: (error: Error) => void;
  #stopped = false;

  constructor(onError: (error: Error) => void) {
    this.#onError = onError;
  }

  after(name: string, delayMs: number, work: () => Promise<unknown>): void {
    clearTimeout(this.#timers.get(name));
    if (!this.#stopped)
      this.#timers.set(
        name,
        setTimeout(() => work().catch(this.#onError), delayMs),
      );
  }

  /** The pause starts when the work has ended, so that slow work never piles up. */
  every(name: string, pauseMs: number, work: () => Promise<unknown>): void {
    this.after(name, pauseMs, () => work().finally(() => this.every(name, pauseMs, work)));
  }

  stop(): void {
    this.#stopped = true;
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }
}
