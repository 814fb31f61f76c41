import { DurableObject } from 'cloudflare:workers';
import type { Env } from '../../env.ts';
import { describeFault, NO_NODE, type Order, type Outcome } from './order.ts';
import { Outbox } from './outbox.ts';
import { Sender } from './sender.ts';
import { dealerSettings } from './settings.ts';

/** The one owner of the dealer's nonce. Every table sends through the same instance. */
export class DealerObject extends DurableObject<Env> {
  private readonly settings = dealerSettings(this.env);
  private readonly sender = new Sender(this.settings, new Outbox(this.ctx.storage));
  private alarmSet = false;

  async send(order: Order): Promise<Outcome> {
    this.setAlarm();
    try {
      return await this.sender.send(order);
    } catch (error) {
      console.warn(`The dealer could not send: ${describeFault(error)}`);
      return NO_NODE;
    }
  }

  /** A dropped transaction is sent again even if its table has stopped asking. */
  override async alarm(): Promise<void> {
    this.alarmSet = false;
    if (await this.sender.tend().catch(() => true)) this.setAlarm();
  }

  private setAlarm(): void {
    if (!this.alarmSet) void this.ctx.storage.setAlarm(Date.now() + this.settings.resend);
    this.alarmSet = true;
  }
}
