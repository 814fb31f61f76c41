// What the dealer offers for a transaction. A node takes one only if the balance covers its gas limit times its fee cap.
import { estimateFeesPerGas, getBalance } from 'viem/actions';
import type { DealerSettings } from './settings.ts';

export interface Fees {
  readonly maxFeePerGas: bigint;
  readonly maxPriorityFeePerGas: bigint;
}

/** The least fees with which a transaction is mined now, and what the dealer has to pay them with. */
export interface Quote extends Fees {
  readonly balance: bigint;
}

const smaller = (a: bigint, b: bigint) => (a < b ? a : b);
const larger = (a: bigint, b: bigint) => (a > b ? a : b);

export async function readQuote({ client, account }: DealerSettings): Promise<Quote> {
  const [fees, balance] = await Promise.all([estimateFeesPerGas(client), getBalance(client, account)]);
  return { ...fees, balance };
}

/** A tenth of the balance is kept back, since a rollup also charges for a transaction's data. */
function highestCap({ balance }: Quote, gas: bigint): bigint {
  return (balance * 9n) / 10n / gas;
}

export function canAfford(quote: Quote, gas: bigint, { maxFeePerGas }: Fees = quote): boolean {
  return maxFeePerGas <= highestCap(quote, gas);
}

/** Only the base fee is paid, so a high cap costs nothing and outlasts a few full blocks. `null`: it is too dear. */
export function feesFor(quote: Quote, gas: bigint): Fees | null {
  if (!canAfford(quote, gas)) return null;
  const maxFeePerGas = smaller(2n * quote.maxFeePerGas, highestCap(quote, gas));
  return { maxFeePerGas, maxPriorityFeePerGas: quote.maxPriorityFeePerGas };
}

export function haveRisen(fees: Fees, old: Fees): boolean {
  return fees.maxFeePerGas > old.maxFeePerGas || fees.maxPriorityFeePerGas > old.maxPriorityFeePerGas;
}

/** A node replaces a transaction that it holds only for one with both fees a tenth higher. */
export function outbid(fees: Fees, old: Fees): Fees {
  const above = (fee: bigint) => fee + fee / 8n + 1n;
  return {
    maxFeePerGas: larger(fees.maxFeePerGas, above(old.maxFeePerGas)),
    maxPriorityFeePerGas: larger(fees.maxPriorityFeePerGas, above(old.maxPriorityFeePerGas)),
  };
}
