import type { Env } from '../../env.ts';
import type { Order, Outcome } from './order.ts';
import { type DealerSettings, dealerSettings, NoDealerError } from './settings.ts';

/** The dealer as a table knows it. */
export interface Dealer {
  readonly settings: DealerSettings;
  send(order: Order): Promise<Outcome>;
}

/** `null` if the service has no dealer, or its settings are wrong. */
export function reachDealer(env: Env): Dealer | null {
  try {
    // A stub that has once failed stays broken, so each order gets a new one.
    return { settings: dealerSettings(env), send: async (order) => env.DEALERS.getByName('dealer').send(order) };
  } catch (error) {
    if (!(error instanceof NoDealerError)) throw error;
    console.warn(error.message);
    return null;
  }
}
