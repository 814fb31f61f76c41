import { DurableObject } from 'cloudflare:workers';
import type { Hex } from '../../../sdk/bytes.ts';
import { Allowance, MINUTE } from '../../allowance.ts';
import { Budget } from './budget.ts';
import { dealerHealth, type Funds, readFunds } from './health.ts';
import { type Charge, describeFault, NO_NODE, type Order, type Outcome, type Problem } from './order.ts';
import { Outbox } from './outbox.ts';
import { Roster, type TableReport } from './roster.ts';
import { Sender } from './sender.ts';
import { type DealerSettings, type DealerVariables, dealerSettings, NoDealerError } from './settings.ts';
import { Subscription } from './subscription.ts';

/** How often in a minute one network address may make the service ask its node about a wallet. */
const LOOKUPS_PER_MINUTE = 30;

/** The one owner of the dealer's nonce and budget. Every table sends through the same instance. */
export class DealerObject extends DurableObject<DealerVariables> {
  readonly #settings = dealerSettings(this.env);
  readonly #budget = new Budget(this.ctx.storage.sql, this.#settings);
  readonly #roster = new Roster(this.ctx.storage.sql);
  readonly #subscription = new Subscription(this.#settings);
  readonly #sender = new Sender({
    settings: this.#settings,
    outbox: new Outbox(this.ctx.storage.sql),
    budget: this.#budget,
    subscription: this.#subscription,
  });
  readonly #lookups = new Allowance(MINUTE);
  #funds?: { readonly reading: Promise<Funds>; until: number };
  #alarmSet = false;

  async send(order: Order): Promise<Outcome> {
    this.#setAlarm();
    try {
      return await this.#sender.send(order);
    } catch (error) {
      console.warn(`The dealer could not send: ${describeFault(error)}`);
      return NO_NODE;
    }
  }

  withdrawDeal(table: Hex): void {
    this.#sender.withdrawDeal(table);
  }

  /** Why an order with this charge would be refused for want of budget. It asks no node and spends nothing. */
  budgetProblem(table: Hex, charge: Charge): Problem | null {
    return this.#budget.problem(table, charge);
  }

  problemForNewTables(): Problem | null {
    return this.#budget.problemForNewTables();
  }

  mayLookUp(asker: string): boolean {
    return this.#lookups.take(asker, LOOKUPS_PER_MINUTE, Date.now());
  }

  report(table: Hex, report: TableReport | null): void {
    this.#roster.note(table, report);
  }

  /** Anyone may ask, so one reading of the chain serves all who do for a while. */
  async health() {
    if (!this.#funds || this.#funds.until <= Date.now()) {
      const funds = { reading: readFunds(this.#settings, this.#subscription), until: Infinity };
      this.#funds = funds;
      await funds.reading;
      funds.until = Date.now() + this.#settings.idlePoll;
    }
    const funds = await this.#funds.reading;
    const parts = { funds, budget: this.#budget, roster: this.#roster, isStalled: this.#sender.isStalled };
    return { address: this.#settings.account.address, ...dealerHealth(parts, Date.now()) };
  }

  /** A dropped transaction is sent again even if its table has stopped asking. */
  override async alarm(): Promise<void> {
    this.#alarmSet = false;
    if (await this.#sender.resendPending().catch(() => true)) this.#setAlarm();
  }

  #setAlarm(): void {
    if (!this.#alarmSet) void this.ctx.storage.setAlarm(Date.now() + this.#settings.resend);
    this.#alarmSet = true;
  }
}

export interface DealerEnv extends DealerVariables {
  readonly DEALERS: DurableObjectNamespace<DealerObject>;
}

export function dealerObject(env: DealerEnv): DurableObjectStub<DealerObject> {
  return env.DEALERS.getByName('dealer');
}

/** The dealer as a table uses it. */
export interface Dealer {
  readonly settings: DealerSettings;
  /** A stub that has once failed stays broken, so each call gets a new one. */
  object(): DurableObjectStub<DealerObject>;
}

/** Returns `null` if the service has no dealer, or its settings are wrong. */
export function connectDealer(env: DealerEnv): Dealer | null {
  try {
    return { settings: dealerSettings(env), object: () => dealerObject(env) };
  } catch (error) {
    if (!(error instanceof NoDealerError)) throw error;
    console.warn(error.message);
    return null;
  }
}
