import { type Chain, type Client, createClient, defineChain, http } from 'viem';
import type { EscrowDeployment } from '../../chain/escrow/deployment.ts';
import { chainTableId } from '../../protocol/escrow-messages.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { Hex } from '../../sdk/bytes.ts';

/** Where a table's jbits are. None of it comes from the dealer. */
export interface Network {
  readonly config: EscrowConfig;
  readonly at: EscrowDeployment & { readonly table: Hex };
  readonly chain: Chain;
  readonly client: Client;
}

export function networkOf(config: EscrowConfig, table: string): Network {
  const { rpc, deployment, local } = config;
  const chain = defineChain({
    id: deployment.chainId,
    name: local ? `the local chain (${deployment.chainId})` : `chain ${deployment.chainId}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [rpc] } },
  });
  const transport = http(rpc, { retryCount: 1 });
  const client = createClient({ chain, transport, cacheTime: 0, pollingInterval: local ? 500 : 3_000 });
  return { config, at: { ...deployment, table: chainTableId(table) }, chain, client };
}
