import type { ClientMessage } from '../../protocol/messages.ts';
import type { CashOut } from '../../sdk/table/state.ts';
import type { TableView } from '../../sdk/table/view.ts';
import type { BankStore } from '../../web/ui/bank/store.ts';
import { type Claim, type Claims, claimsSlot, reconcile } from './claims.ts';

/** Brings the bank and one table into agreement about a sitting, from wherever either was left. */
export class ClaimKeeper {
  readonly #bank: BankStore;
  readonly #table: string;
  readonly news: { answers: Map<string, boolean>; cashOut?: CashOut; gone?: boolean } = { answers: new Map() };
  #writing = false;
  #valuedAt?: string;

  constructor(bank: BankStore, table: string) {
    this.#bank = bank;
    this.#table = table;
  }

  /** `undefined` until the bank has been read. */
  get claims(): Claims | undefined {
    return this.#bank.snapshot().slots.get(claimsSlot.name) as Claims | undefined;
  }

  get claim(): Claim | undefined {
    return this.claims?.open.find(({ table }) => table === this.#table);
  }

  /** What must reach the table, by a key under which each is sent once per connection. */
  due(view: TableView | undefined): [key: string, message: ClientMessage][] {
    const { claim, news } = this;
    if (!claim || !view) return [];
    if (claim.status === 'paid') return news.cashOut ? [[`collected ${claim.id}`, { type: 'collected' }]] : [];
    // A top-up sent during a round would only be refused, so it waits.
    if (view.you && view.seats[view.you.seat]?.inRound) return [];
    return claim.topUps.map((topUp) => [topUp.id, { type: 'top-up', ...topUp }]);
  }

  /** Writes what the news asks for. A failed write shows in the bank's snapshot, and is tried on the next call. */
  async book(): Promise<void> {
    if (this.#writing) return;
    this.#writing = true;
    try {
      for (let id = this.#unbooked(); id; id = this.#unbooked()) {
        const claim = id;
        await this.#bank.transact(claimsSlot, (claims) => reconcile(claims, claim, this.news));
      }
    } finally {
      this.#writing = false;
    }
  }

  /** Tells the recovery timer what the seat is worth. Chips in a pot still count, so this waits for the round's end. */
  async revalue({ you, seats }: TableView): Promise<void> {
    const { claim } = this;
    if (claim?.status !== 'seated' || !you || seats[you.seat]?.inRound) return;
    const amount = claim.topUps.reduce((sum, topUp) => sum + topUp.amount, you.cashOut);
    if (this.#valuedAt === `${claim.id} ${amount}`) return;
    this.#valuedAt = `${claim.id} ${amount}`;
    await this.#bank.post({ type: 'revalue', pocket: claim.id, amount });
  }

  #unbooked(): string | undefined {
    const { claims, claim } = this;
    return claims && claim && reconcile(claims, claim.id, this.news).state !== claims ? claim.id : undefined;
  }
}
