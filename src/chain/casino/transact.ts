import {
  type Abi,
  type Account,
  type Address,
  type Client,
  encodeEventTopics,
  encodeFunctionData,
  erc20Abi,
  type Hex,
  type TransactionReceipt,
} from 'viem';
import { estimateContractGas, estimateFeesPerGas, getChainId, readContract } from 'viem/actions';
import { casinoAbi } from '../abi/casino.ts';
import { replayAbi } from '../abi/replay.ts';
import type { Deadline } from '../deadline.ts';
import type { LogFilter } from '../logs.ts';
import { isRevert } from '../node-faults.ts';
import { TransactionFailedError } from '../transaction.ts';
import { Allowance } from './allowance.ts';
import { because, TransactionDroppedError } from './errors.ts';
import type { CasinoGame } from './round.ts';
import { type Call, type Outcome, PATIENCE_BEFORE_SENDING, Sender } from './sender.ts';
import { endsFilter, sessionFilter, sessionIdOf } from './session.ts';

// The game's errors pass through the casino, so they need names here too.
const abi = [...casinoAbi, ...replayAbi.filter((item) => item.type === 'error')];

/** The casino's own page asks for the fee on this much gas, and adds a tenth. */
const FEE_GAS = 16_384n;

/** Other bets may empty an allowance or a balance before a call is mined, and each such slot costs 17,100 more to fill. */
const SPARE_GAS = 70_000n;

/** A call of the casino, with the tokens that it draws from the player. */
export type CasinoCall =
  | { readonly name: 'openSession'; readonly gameData: Hex; readonly draws: bigint }
  | { readonly name: 'submitAction'; readonly session: Hex; readonly actionData: Hex; readonly draws: bigint }
  | { readonly name: 'cancelStuckRandomness' | 'forfeitExpiredSession'; readonly session: Hex };

interface ContractCall {
  readonly address: Address;
  readonly abi: Abi;
  readonly functionName: string;
  readonly args: readonly unknown[];
}

/** A casino from before release 0.7 has no such view, and takes no fee. */
async function feeOf(client: Client, casino: Address, maxFeePerGas: bigint): Promise<bigint> {
  try {
    const args = [FEE_GAS, maxFeePerGas] as const;
    const fee = await readContract(client, { address: casino, abi, functionName: 'requiredPayment', args });
    return (fee * 110n) / 100n;
  } catch (error) {
    if (isRevert(error)) return 0n;
    throw error;
  }
}

/** Prices a call and tries it, so that a refusal costs no gas. */
async function tryCall(client: Client, account: Account, call: ContractCall, carriesFee: boolean): Promise<Call> {
  const fees = await estimateFeesPerGas(client);
  const value = carriesFee ? await feeOf(client, call.address, fees.maxFeePerGas) : 0n;
  const gas = await estimateContractGas(client, { ...call, ...fees, value, account: account.address });
  return { to: call.address, data: encodeFunctionData(call), value, gas: gas + SPARE_GAS, ...fees };
}

function argumentsOf(at: CasinoGame, call: CasinoCall): readonly unknown[] {
  if (call.name === 'openSession') return [at.game, at.vault, call.draws, call.gameData];
  return call.name === 'submitAction' ? [call.session, call.actionData] : [call.session];
}

/** The receipt of a transaction that succeeded. `what` names it in an error. */
export function successOf({ sent, fate, cause }: Outcome, what = 'The transaction'): TransactionReceipt {
  if (fate === 'pending') throw new Error(`${what} has not been mined in time.${because(cause)}`, { cause });
  if (fate === 'dropped') throw new TransactionDroppedError(what, sent.transaction, cause);
  if (fate.status !== 'success') throw new TransactionFailedError(fate.transactionHash, 'tokens');
  return fate;
}

/**
 * Sends one call to the casino, after an approval if it needs one, and follows it until it is mined or the time is up.
 * If this throws, the call was not sent.
 */
export async function transact(
  client: Client,
  account: Account,
  at: CasinoGame,
  call: CasinoCall,
  deadline: Deadline,
): Promise<Outcome & { readonly chainId: number }> {
  const ask = <Answer>(question: () => Promise<Answer>) => deadline.outlast(question, PATIENCE_BEFORE_SENDING);
  const chainId = await ask(() => getChainId(client));
  const owner = account.address;
  const sender = Sender.of(chainId, owner);
  const allowance = Allowance.of(chainId, at.token, owner, at.casino);
  const token = { address: at.token, abi: erc20Abi };

  async function send(contractCall: ContractCall, filter: LogFilter, carriesFee = false) {
    const tried = await ask(() => tryCall(client, account, contractCall, carriesFee));
    return sender.send(client, account, tried, filter, deadline);
  }

  const readAllowance = () =>
    ask(() => readContract(client, { ...token, functionName: 'allowance', args: [owner, at.casino] }));

  async function approve(amount: bigint): Promise<void> {
    const topics = encodeEventTopics({ abi: erc20Abi, eventName: 'Approval', args: { owner, spender: at.casino } });
    const approval = { ...token, functionName: 'approve', args: [at.casino, amount] };
    successOf(
      await (await send(approval, { address: at.token, topics })).outcome,
      'The bet was not sent: its approval',
    );
  }

  const filter =
    call.name === 'openSession'
      ? endsFilter({ ...at, player: owner })
      : sessionFilter(at.casino, sessionIdOf(call.session));
  const casinoCall = { address: at.casino, abi, functionName: call.name, args: argumentsOf(at, call) };
  return allowance.claim('draws' in call ? call.draws : 0n, async (claim) => {
    // The turn ends when the call has been handed over, so that several can wait for the same block.
    const { outcome } = await sender.inTurn(async () => {
      await allowance.cover(claim, readAllowance, approve);
      const sending = await send(casinoCall, filter, 'draws' in call);
      claim.stage = 'sent';
      return sending;
    });
    return { ...(await outcome), chainId };
  });
}
