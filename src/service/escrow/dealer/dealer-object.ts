import { DurableObject } from 'cloudflare:workers';
import type { Hex } from '../../../sdk/bytes.ts';
import { Allowance, MINUTE } from '../../allowance.ts';
import { mistakeIn } from '../../settings.ts';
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

function assemble(settings: DealerSettings, sql: SqlStorage) {
  const [budget, subscription] = [new Budget(sql, settings), new Subscription(settings)];
  const sender = new Sender({ settings, outbox: new Outbox(sql), budget, subscription });
  return { settings, budget, subscription, sender, roster: new Roster(sql) };
}

/** The one owner of the dealer's nonce and budget. Every table sends through the same instance. */
export class DealerObject extends DurableObject<DealerVariables> {
  #assembled?: ReturnType<typeof assemble>;
  readonly #lookups = new Allowance(MINUTE);
  #funds?: { readonly reading: Promise<Funds>; until: number };
  #alarmSet = false;

  /** They are made on first use, so that the object can still say what is wrong with its settings. */
  get #parts() {
    this.#assembled ??= assemble(dealerSettings(this.env), this.ctx.storage.sql);
    return this.#assembled;
  }

  mistakes(): string[] {
    return mistakeIn(() => this.#parts);
  }

  async send(order: Order): Promise<Outcome> {
    this.#setAlarm();
    try {
      return await this.#parts.sender.send(order);
    } catch (error) {
      console.warn(`The dealer could not send: ${describeFault(error)}`);
      return NO_NODE;
    }
  }

  withdrawDeal(table: Hex): void {
    this.#parts.sender.withdrawDeal(table);
  }

  /** Why an order with this charge would be refused for want of budget. It asks no node and spends nothing. */
  budgetProblem(table: Hex, charge: Charge): Problem | null {
    return this.#parts.budget.problem(table, charge);
  }

  problemForNewTables(): Problem | null {
    return this.#parts.budget.problemForNewTables();
  }

  mayLookUp(asker: string): boolean {
    return this.#lookups.take(asker, LOOKUPS_PER_MINUTE, Date.now());
  }

  report(table: Hex, report: TableReport | null): void {
    this.#parts.roster.note(table, report);
  }

  /** Anyone may ask, so one reading of the chain serves all who do for a while. */
  async health() {
    if (!this.#funds || this.#funds.until <= Date.now()) {
      const funds = { reading: readFunds(this.#parts.settings, this.#parts.subscription), until: Infinity };
      this.#funds = funds;
      await funds.reading;
      funds.until = Date.now() + this.#parts.settings.idlePoll;
    }
    const funds = await this.#funds.reading;
    const parts = {
      funds,
      budget: this.#parts.budget,
      roster: this.#parts.roster,
      isStalled: this.#parts.sender.isStalled,
    };
    return { address: this.#parts.settings.account.address, ...dealerHealth(parts, Date.now()) };
  }

  /** A dropped transaction is sent again even if its table has stopped asking. */
  override async alarm(): Promise<void> {
    this.#alarmSet = false;
    if (this.mistakes().length > 0) return;
    if (await this.#parts.sender.resendPending().catch(() => true)) this.#setAlarm();
  }

  #setAlarm(): void {
    if (!this.#alarmSet) void this.ctx.storage.setAlarm(Date.now() + this.#parts.settings.resend);
    this.#alarmSet = true;
  }
}

export interface DealerEnv extends DealerVariables {
  readonly DEALERS: DurableObjectNamespace<DealerObject>;
}

export function dealerObject(env: DealerEnv): DurableObjectStub<DealerObject> {
  return env.DEALERS.getByName('dealer');
}

/** The settings never change while an isolate lives. */
let knownMistakes: string[] | undefined;

/** What is wrong with the settings of a service that has a `DEALER` variable. */
export async function dealerMistakes(env: DealerEnv): Promise<string[]> {
  knownMistakes ??= [...(await dealerObject(env).mistakes())];
  return knownMistakes;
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
