import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import {
  type Account,
  type Address,
  type Client,
  type Hash,
  type Hex,
  keccak256,
  type LocalAccount,
  numberToHex,
  type TransactionReceipt,
} from 'viem';
import { getBlockNumber, getTransactionCount, sendRawTransaction, sendTransaction } from 'viem/actions';
import type { Deadline } from '../deadline.ts';
import type { LogFilter } from '../logs.ts';
import { mayPassLater, wordsOf } from '../node-faults.ts';
import { type Sent, waitUntilMined } from './mined.ts';

/** A transaction that has passed its trial. */
export interface Call {
  readonly to: Address;
  readonly data: Hex;
  readonly value: bigint;
  readonly gas: bigint;
  readonly maxFeePerGas: bigint;
  readonly maxPriorityFeePerGas: bigint;
}

/** What became of a transaction. With no receipt, `cause` is the node's or the wallet's last error, if it gave one. */
export interface Outcome {
  readonly sent: Sent;
  readonly fate: TransactionReceipt | 'dropped' | 'pending';
  readonly cause?: unknown;
}

/** Until something is sent nothing is at stake, so a wrong address for the node should not take minutes to show. */
export const PATIENCE_BEFORE_SENDING = 30_000;

/** A node that still lacks a block after this many pauses is taken to be on a chain that was wound back. */
const MOST_PAUSES = 5;

const NODE_REFUSED = /nonce|underpriced|too low|too high|less than|exceeds/i;

/** Sends one account's transactions in turn, each with a nonce of its own, and never signs the same call twice. */
export class Sender {
  static readonly #all = new Map<string, Sender>();
  #turn: Promise<unknown> = Promise.resolve();
  /** The nonces of the transactions that are being waited for. A node that is behind would hand them out again. */
  readonly #held = new Set<number>();
  /** The highest nonce that was seen mined, and where. */
  #lastMined?: { readonly nonce: number; readonly receipt: TransactionReceipt };

  /** Every client of this program that has the account shares its sender. */
  static of(chainId: number, address: Address): Sender {
    const key = `${chainId}:${address.toLowerCase()}`;
    const sender = Sender.#all.get(key) ?? new Sender();
    Sender.#all.set(key, sender);
    return sender;
  }

  /** Runs the task once those before it have ended. `send` is called only from such a task. */
  inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => {});
    return result;
  }

  /**
   * Resolves once the transaction has been handed over, and throws only if it certainly was not. Its `outcome` never
   * rejects. `filter` matches a log that the transaction emits.
   */
  async send(
    client: Client,
    account: Account,
    call: Call,
    filter: LogFilter,
    deadline: Deadline,
  ): Promise<{ outcome: Promise<Outcome> }> {
    const { address } = account;
    // A wallet chooses its own nonces. But a fallback transport repeats a send, and each copy would get a new one.
    const setsNonce = account.type === 'local' || client.transport.type === 'fallback';
    const [latest, nonce] = await deadline.outlast(
      () =>
        Promise.all([
          getBlockNumber(client, { cacheTime: 0 }),
          setsNonce ? this.#freeNonce(client, address, deadline) : undefined,
        ]),
      PATIENCE_BEFORE_SENDING,
    );
    // A contract ignores bytes after its arguments. These tell the transaction from any other with the same call.
    const tag = bytesToHex(randomBytes(8));
    let signed: Hex | undefined;
    const signer = keepSigned(account, (bytes) => {
      signed = bytes;
    });
    let transaction: Hash | undefined;
    let cause: unknown;
    try {
      const data = `${call.data}${tag}` as const;
      transaction = await sendTransaction(client, {
        ...call,
        data,
        nonce,
        account: signer,
        chain: client.chain ?? null,
      });
    } catch (error) {
      const mayHaveLeft = account.type === 'local' ? signed : setsNonce || mayPassLater(error);
      if (!mayHaveLeft) throw error;
      cause = error;
    }

    const refusal = mayPassLater(cause) ? undefined : cause;
    const raw = signed;
    const sendAgain =
      raw &&
      (async () => {
        cause = await sendRawTransaction(client, { serializedTransaction: raw }).then(
          () => undefined,
          (error) => error,
        );
        return cause === undefined || (mayPassLater(cause) && !NODE_REFUSED.test(wordsOf(cause)));
      });
    const search = { filter, wasAccepted: transaction !== undefined, sendAgain };
    const sent = {
      transaction: transaction ?? (raw && keccak256(raw)),
      block: Number(latest),
      unmined: { from: address, tag },
    };
    const waiting = waitUntilMined(client, sent, search, deadline).then(
      (fate): Outcome => ({ sent, fate, cause }),
      (error): Outcome => ({ sent, fate: 'pending', cause: error }),
    );
    const outcome = nonce === undefined ? waiting : this.#hold(nonce, waiting);
    // A transport or a gateway may have repeated the request, so a refusal may be that of a copy. Only the chain can
    // tell, and the turn is kept until it has, or the next call would leave a gap in the nonces.
    if (refusal && (await outcome).fate === 'dropped') throw refusal;
    return { outcome };
  }

  /** The lowest that is free, so that a gap which a re-org has left is filled. */
  async #freeNonce(client: Client, address: Address, deadline: Deadline): Promise<number> {
    const held = new Set(this.#held);
    let nonce = await getTransactionCount(client, { address, blockTag: 'pending' });
    const last = this.#lastMined;
    // A low count comes from a node that is behind, or from a re-org. Which it is must be settled before signing,
    // because "nonce too low" is also what a node says of a transaction that it has just mined.
    if (last && nonce <= last.nonce) {
      if (await isStillMined(client, last.receipt, deadline)) nonce = last.nonce + 1;
      else this.#lastMined = undefined;
    }
    while (held.has(nonce)) nonce++;
    return nonce;
  }

  async #hold(nonce: number, waiting: Promise<Outcome>): Promise<Outcome> {
    this.#held.add(nonce);
    const outcome = await waiting;
    this.#held.delete(nonce);
    const { fate } = outcome;
    if (typeof fate === 'object' && nonce >= (this.#lastMined?.nonce ?? 0)) this.#lastMined = { nonce, receipt: fate };
    return outcome;
  }
}

async function isStillMined(client: Client, receipt: TransactionReceipt, deadline: Deadline): Promise<boolean> {
  const height = numberToHex(receipt.blockNumber);
  for (let pauses = 0; ; pauses++) {
    const block = await client.request({ method: 'eth_getBlockByNumber', params: [height, false] });
    if (block) return (block.transactions as readonly unknown[]).includes(receipt.transactionHash);
    if (pauses === MOST_PAUSES || !(await deadline.rest())) return false;
  }
}

/** viem gives the signed bytes only to the node, and they are needed if its reply is lost. */
function keepSigned(account: Account, keep: (signed: Hex) => void): Account {
  if (account.type !== 'local') return account;
  const signTransaction: LocalAccount['signTransaction'] = async (transaction, options) => {
    const signed = await account.signTransaction(transaction, options);
    keep(signed);
    return signed;
  };
  return { ...account, signTransaction };
}
