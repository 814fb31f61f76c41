import { type Chain, type Client, createClient, defineChain, http } from 'viem';
import { chainName } from '../../chain/known-chains.ts';
import { chainTableId } from '../../protocol/escrow-messages.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { Hex } from '../../sdk/bytes.ts';
import type { EscrowDeployment } from '../../sdk/poker/escrow.ts';

/** The chain and the contract that hold a table's jbits. None of these facts comes from the dealer. */
export interface Network {
  readonly config: EscrowConfig;
  readonly at: EscrowDeployment & { readonly table: Hex };
  readonly chain: Chain;
  readonly client: Client;
}

export function networkOf(config: EscrowConfig, table: string, fetchFn: typeof globalThis.fetch): Network {
  const { rpc, deployment, local } = config;
  const chain = defineChain({
    id: deployment.chainId,
    name: local ? `the local chain (${deployment.chainId})` : chainName(deployment.chainId),
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [rpc] } },
  });
  const transport = http(rpc, { retryCount: 2, fetchFn });
  const client = createClient({ chain, transport, cacheTime: 0, pollingInterval: local ? 500 : 3_000 });
  return { config, at: { ...deployment, table: chainTableId(table) }, chain, client };
}
