import { type Address, encodeFunctionData, getAddress, getContractAddress, isAddressEqual, parseEther } from 'viem';
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts';
import { send } from '../../chain/escrow/send.ts';
import type { Signer } from '../../chain/transaction.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { EscrowDeployment } from '../../sdk/poker/escrow.ts';
import { vrfCoordinatorAbi } from '../abi/vrf-coordinator.ts';
import { deployAndLocate, type OnSent } from '../artifacts.ts';
import type { Devnet } from '../devnet.ts';
import type { DealerOptions } from '../table-service.ts';
import { resolveVrf, type VrfOptions } from './vrf-config.ts';

export interface DeployOptions extends VrfOptions {
  readonly dealer: Address;
  readonly onSent?: OnSent;
  /** Told the addresses as soon as they exist, so that a later failure does not lose them. */
  readonly onDeployed?: (deployment: EscrowDeployment) => void;
}

/**
 * Deploys the escrow and its token on any chain. If the signer owns the subscription, the escrow is also made one of
 * its consumers. If not, the owner must do that before the first deal.
 * @example const { deployment } = await deployEscrow(client, { ...vrf, dealer })
 */
export async function deployEscrow(
  signer: Signer,
  options: DeployOptions,
): Promise<{ deployment: EscrowDeployment; consumerAdded: boolean }> {
  const { vrf, chainId, owner } = await resolveVrf(signer, options);
  const dealer = getAddress(options.dealer);

  const { address: escrow, block } = await deployAndLocate(signer, 'TableEscrow', [dealer, vrf], options.onSent);
  // The token is the first contract that the escrow creates. Asking the node for it would be one more thing that can fail.
  const token = getContractAddress({ from: escrow, nonce: 1n });
  const deployment = { chainId, escrow, token, dealer, block };
  options.onDeployed?.(deployment);

  const consumerAdded = isAddressEqual(owner, signer.account.address);
  if (consumerAdded) {
    const args = [vrf.subscription, escrow] as const;
    const data = encodeFunctionData({ abi: vrfCoordinatorAbi, functionName: 'addConsumer', args });
    await send(signer, { to: vrf.coordinator, data });
  }
  return { deployment, consumerAdded };
}

/** The local chain has no reorganisations, and answers at once. */
export const LOCAL_PACE = { confirmations: 0, poll: 100, idlePoll: 2000, resend: 2000 };

/**
 * Deploys an escrow on the local chain, for a dealer that has gas and by default a fresh key.
 * `config` is for `site.config.json`, and `dealer` for the table service.
 */
export async function startEscrow(
  { url: rpc, client, deployment: { vrf } }: Pick<Devnet, 'url' | 'client' | 'deployment'>,
  key = generatePrivateKey(),
): Promise<{ config: EscrowConfig; dealer: DealerOptions }> {
  const address = privateKeyToAddress(key);
  await client.setBalance({ address, value: parseEther('1000') });
  const { deployment } = await deployEscrow(client, { ...vrf, dealer: address });
  return { config: { rpc, deployment, local: true }, dealer: { key, rpc, deployment, ...LOCAL_PACE } };
}
