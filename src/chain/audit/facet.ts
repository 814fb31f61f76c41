import {
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
} from 'viem';
import { RuleError } from '../../sdk/errors.ts';
import { replayAbi } from '../abi/replay.ts';
import type { BatchingRpc } from './rpc.ts';

type Name = ContractFunctionName<typeof replayAbi, 'pure'>;
type Args<N extends Name> = ContractFunctionArgs<typeof replayAbi, 'pure', N>;

/** What a call returned, or the text of why it gave nothing usable. */
export type Returned<N extends Name> = ContractFunctionReturnType<typeof replayAbi, 'pure', N> | string;

export class NoContractError extends RuleError {
  override name = 'NoContractError';
}

/** A deployed facet that is trusted in nothing, not even to return well-formed data. */
export class RemoteFacet {
  readonly address: Address;
  readonly #rpc: BatchingRpc;

  constructor(rpc: BatchingRpc, address: Address) {
    this.#rpc = rpc;
    this.address = address;
  }

  async code(): Promise<Hex> {
    const [answer] = await this.#rpc.all('eth_getCode', [[this.address, 'latest']]);
    if ('data' in answer && answer.data !== '0x') return answer.data;
    throw new NoContractError(`There is no contract at ${this.address} on this chain.`);
  }

  /** Calls one function once for each list of arguments. */
  async callEach<N extends Name>(
    name: N,
    calls: readonly Args<N>[],
    onAnswered?: (count: number) => void,
  ): Promise<Returned<N>[]> {
    const abi = replayAbi.filter((item) => item.name === name) as readonly unknown[];
    const params = calls.map((args) => [
      {
        to: this.address,
        data: encodeFunctionData({ abi, args: args as readonly unknown[], functionName: name as string }),
      },
      'latest',
    ]);
    return (await this.#rpc.all('eth_call', params, onAnswered)).map((answer) => {
      if ('reverted' in answer) return `${name} reverts (${answer.reverted})`;
      try {
        return decodeFunctionResult({ abi, functionName: name as string, data: answer.data }) as Returned<N>;
      } catch {
        return `${name} returns malformed data`;
      }
    });
  }
}
