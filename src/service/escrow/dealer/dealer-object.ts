import { DurableObject } from 'cloudflare:workers';
import { describeFault, NO_NODE, type Order, type Outcome } from './order.ts';
import { Outbox } from './outbox.ts';
import { Sender } from './sender.ts';
import { type DealerSettings, type DealerVariables, dealerSettings, NoDealerError } from './settings.ts';

/** The one owner of the dealer's nonce. Every table sends through the same instance. */
export class DealerObject extends DurableObject<DealerVariables> {
  readonly #settings = dealerSettings(this.env);
  readonly #sender = new Sender(this.#settings, new Outbox(this.ctx.storage));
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

/** The dealer as a table uses it. */
export interface Dealer {
  readonly settings: DealerSettings;
  send(order: Order): Promise<Outcome>;
}

/** Returns `null` if the service has no dealer, or its settings are wrong. */
export function connectDealer(env: DealerEnv): Dealer | null {
  try {
    // A stub that has once failed stays broken, so each order gets a new one.
    return { settings: dealerSettings(env), send: async (order) => env.DEALERS.getByName('dealer').send(order) };
  } catch (error) {
    if (!(error instanceof NoDealerError)) throw error;
    console.warn(error.message);
    return null;
  }
}
