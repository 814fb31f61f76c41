import { parseTransaction, RpcRequestError, type TransactionSerializableEIP1559 } from 'viem';
import { estimateFeesPerGas, getBlock, getTransactionCount, sendRawTransaction } from 'viem/actions';
import { EscrowRefusedError } from '../../../chain/escrow/refusal.ts';
import { gasFor } from '../../../chain/escrow/send.ts';
import { describeFault, NO_BUDGET, NO_GAS, type Order, type Outcome, type Problem, STALLED } from './order.ts';
import type { Outbox, Signed } from './outbox.ts';
import type { DealerSettings } from './settings.ts';

/** A node also refuses what it has just mined, so one refusal means little. */
const REFUSALS_IN_A_STALL = 3;

const larger = (a: bigint, b: bigint) => (a > b ? a : b);

/**
 * Gives each transaction its nonce, stores it, and sends it until that nonce is used. It never asks what became of one:
 * a table reads that from the chain, and orders again whatever is still undone. A table has one transaction in flight,
 * and may order the next only from a block that holds the last, so no order is ever carried out twice.
 */
export class Sender {
  readonly #settings: DealerSettings;
  readonly #outbox: Outbox;
  /** How many of the account's transactions were mined when the chain was last asked. */
  #minedCount = 0;
  /** How often in a row a node has refused the transaction that all the others wait behind. */
  #refused = { nonce: -1, times: 0 };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(settings: DealerSettings, outbox: Outbox) {
    this.#settings = settings;
    this.#outbox = outbox;
  }

  /** Tables try their calls side by side, and take turns only to sign and send. */
  async send(order: Order): Promise<Outcome> {
    const { client, account, deployment } = this.#settings;
    const [mined, seen] = await Promise.all([
      this.#countMined(),
      getTransactionCount(client, { address: account.address, blockNumber: BigInt(order.block) }),
    ]);
    if (this.#outbox.hasPending(order.table, seen)) return (await this.#enqueue(() => this.#flush())) ?? 'waiting';
    if (this.#overBudget(order)) return this.#withoutBudget(order);

    const trial = Promise.all([gasFor(client, account.address, order.call), this.#fees()]);
    const priced = await trial.catch((error) => (error instanceof EscrowRefusedError ? error : Promise.reject(error)));
    if (priced instanceof EscrowRefusedError) return { code: 'refused', message: priced.message };
    const [gas, fees] = priced;

    const outcome = await this.#enqueue(async (): Promise<Outcome | null> => {
      if (this.#outbox.hasPending(order.table, seen)) return 'waiting';
      if (this.#overBudget(order)) return null;
      const nonce = (this.#outbox.pending(mined).at(-1)?.nonce ?? mined - 1) + 1;
      const raw = await account.signTransaction({ chainId: deployment.chainId, ...order.call, nonce, gas, ...fees });
      this.#outbox.save({ nonce, tableId: order.table, raw, sentAt: null });
      if (order.charge) this.#outbox.spend(order.charge, Date.now());
      return (await this.#flush()) ?? 'sent';
    });
    return outcome ?? this.#withoutBudget(order);
  }

  /** Sends again what is overdue. Returns whether anything is still to be mined. */
  async resendPending(): Promise<boolean> {
    const mined = await this.#countMined();
    await this.#enqueue(() => this.#flush());
    return this.#outbox.pending(mined).length > 0;
  }

  /** How many of the account's transactions the chain has. A restarted chain shows in its deployment block's hash. */
  async #countMined(): Promise<number> {
    const { client, account, deployment } = this.#settings;
    const [count, { hash }] = await Promise.all([
      getTransactionCount(client, { address: account.address }),
      getBlock(client, { blockNumber: BigInt(deployment.block) }),
    ]);
    this.#outbox.setAccount(`${account.address}:${hash}`);
    this.#minedCount = count;
    return count;
  }

  #overBudget({ charge }: Order): boolean {
    return charge !== undefined && this.#outbox.spent(charge, Date.now()) >= this.#settings.dealsPerDay;
  }

  async #withoutBudget({ table, block, fallback }: Order): Promise<Outcome> {
    return fallback ? this.send({ table, block, call: fallback }) : NO_BUDGET;
  }

  async #fees() {
    const { maxFeePerGas, maxPriorityFeePerGas } = await estimateFeesPerGas(this.#settings.client);
    // Only the base fee is paid, so a high cap costs nothing and outlasts a few full blocks.
    return { maxFeePerGas: 2n * maxFeePerGas, maxPriorityFeePerGas };
  }

  /** Sends what is new or overdue, lowest nonce first, since a gap holds up all that follows it. */
  async #flush(): Promise<Problem | null> {
    const isOverdue = ({ sentAt }: Signed) => sentAt !== null && sentAt + this.#settings.resend <= Date.now();
    // Count again first: on a slow node, resending what has been mined meanwhile would make the queue slower still.
    if (this.#outbox.pending(this.#minedCount).some(isOverdue)) await this.#countMined();
    for (const stored of this.#outbox.pending(this.#minedCount)) {
      if (stored.sentAt !== null && !isOverdue(stored)) continue;
      const signed = stored.sentAt === null ? stored : await this.#repriced(stored);
      const refusal = await this.#broadcast(signed);
      if (refusal && /funds/i.test(refusal)) return NO_GAS;
      // A refused transaction may be mined already, or may wait for an earlier one. The next count shows which.
      if (refusal) console.warn(`The node did not take transaction ${signed.nonce}: ${refusal}`);
      if (signed.nonce === this.#minedCount) {
        const before = this.#refused.nonce === signed.nonce ? this.#refused.times : 0;
        this.#refused = { nonce: signed.nonce, times: refusal ? before + 1 : 0 };
      }
      this.#outbox.save({ ...signed, sentAt: Date.now() });
    }
    return this.#refused.nonce === this.#minedCount && this.#refused.times >= REFUSALS_IN_A_STALL ? STALLED : null;
  }

  /** Sends a transaction, and returns the node's reason if it neither takes the transaction nor has it already. */
  async #broadcast({ raw }: Signed): Promise<string | null> {
    try {
      await sendRawTransaction(this.#settings.client, { serializedTransaction: raw });
      return null;
    } catch (error) {
      if (!isNodeRefusal(error)) throw error;
      const reason = describeFault(error);
      return /already known|known transaction|already imported/i.test(reason) ? null : reason;
    }
  }

  /** The same call under the same nonce, at today's price if that has risen. Nodes want both fees a tenth higher. */
  async #repriced(stored: Signed): Promise<Signed> {
    const { r, s, v, yParity, ...old } = parseTransaction(stored.raw) as TransactionSerializableEIP1559;
    const { maxFeePerGas: cap = 0n, maxPriorityFeePerGas: tip = 0n } = old;
    const fees = await this.#fees();
    if (fees.maxFeePerGas <= cap && fees.maxPriorityFeePerGas <= tip) return stored;
    const raw = await this.#settings.account.signTransaction({
      ...old,
      maxFeePerGas: larger(fees.maxFeePerGas, cap + cap / 8n + 1n),
      maxPriorityFeePerGas: larger(fees.maxPriorityFeePerGas, tip + tip / 8n + 1n),
    });
    this.#outbox.save({ ...stored, raw });
    return { ...stored, raw };
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}

/** Whether a node refused, rather than could not be reached. */
function isNodeRefusal(error: unknown): boolean {
  return error instanceof RpcRequestError || (error instanceof Error && isNodeRefusal(error.cause));
}
