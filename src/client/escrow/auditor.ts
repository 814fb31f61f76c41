import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { Report } from '../../sdk/verify/report.ts';
import { checkHand } from './check-settlement.ts';
import type { HandEvents } from './hand-events.ts';
import type { OwnRecord } from './own-record.ts';

/** Checks each hand that a page knows of, and again only when it has learned more of it. */
export class Auditor {
  readonly #done = new Map<number, { readonly basis: string; readonly report: Report }>();

  review(
    hands: ReadonlyMap<number, HandEvents>,
    entries: readonly PokerEntry[],
    records: ReadonlyMap<number, OwnRecord>,
  ): Map<number, Report> {
    const logged = new Map(entries.map((entry) => [entry.round, entry]));
    for (const number of new Set([...logged.keys(), ...records.keys()])) {
      const [chain = {}, entry, record] = [hands.get(number), logged.get(number), records.get(number)];
      const events = Object.values(chain).map(({ transactionHash }) => transactionHash);
      const basis = JSON.stringify([events, entry !== undefined, record]);
      if (this.#done.get(number)?.basis === basis) continue;
      this.#done.set(number, { basis, report: checkHand(number, { chain, entry, record }) });
    }
    return new Map([...this.#done].map(([number, { report }]) => [number, report]));
  }
}
