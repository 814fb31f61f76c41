// An escrow's history can obey every rule and still be rigged, if its code is not ours or its dealer picks the words.
import type { Address, Client } from 'viem';
import { getChainId, readContract } from 'viem/actions';
import type { Hex } from '../../sdk/bytes.ts';
import { type CodeIdentity, codeCheck, TRUSTED_NODE } from '../../sdk/verify/chain-basis.ts';
import type { Basis, Check } from '../../sdk/verify/report.ts';
import { tableEscrowAbi } from '../abi/table-escrow.ts';
import { identifyEscrow } from '../audit/releases.ts';
import { chainName, KNOWN_CHAINS } from '../known-chains.ts';

/** What an escrow is, as the node has it. None of it can change after the deployment. */
export interface EscrowIdentity extends CodeIdentity {
  readonly chainId: number;
  readonly dealer: Address;
  readonly vrf: {
    readonly coordinator: Address;
    readonly keyHash: Hex;
    readonly subscription: bigint;
    readonly confirmations: number;
    readonly nativePayment: boolean;
  };
  /** Whether the coordinator is the one that Chainlink lists for this chain. */
  readonly chainlink: boolean;
}

export const TRUSTED_CODE = "that the escrow's code, which is not a release's, does what its events say";

export async function readIdentity(client: Client, escrow: Address): Promise<EscrowIdentity> {
  const contract = { abi: tableEscrowAbi, address: escrow } as const;
  const [chainId, code, dealer, vrf] = await Promise.all([
    getChainId(client),
    identifyEscrow(client, escrow),
    readContract(client, { ...contract, functionName: 'DEALER' }),
    readContract(client, { ...contract, functionName: 'vrfConfig' }),
  ]);
  return { ...code, chainId, dealer, vrf, chainlink: KNOWN_CHAINS.get(chainId)?.coordinator === vrf.coordinator };
}

export function escrowCodeCheck(code: CodeIdentity): Check {
  return codeCheck('Code', code, 'byte for byte apart from its settings');
}

function coordinatorCheck({ chainId, chainlink, vrf: { coordinator } }: EscrowIdentity): Check {
  const [name, chain] = ['Coordinator', chainName(chainId)];
  if (chainlink) return { name, ok: true, detail: `${coordinator} is Chainlink's own on ${chain}.` };
  const detail = `${coordinator} is not known as Chainlink's on ${chain}. Whoever controls it can choose the decks.`;
  return { name, ok: true, assumed: true, detail };
}

/** The identity as lines of a report. None fails: what is unknown is marked as assumed. */
export function identityChecks(identity: EscrowIdentity): Check[] {
  const { keyHash, subscription, confirmations, nativePayment } = identity.vrf;
  const settings = [
    `key hash ${keyHash}`,
    `subscription ${subscription}`,
    `confirmations ${confirmations}`,
    `paid in ${nativePayment ? "the chain's coin" : 'LINK'}`,
  ];
  return [
    escrowCodeCheck(identity),
    { name: 'Dealer', ok: true, detail: identity.dealer },
    coordinatorCheck(identity),
    { name: 'VRF settings', ok: true, detail: settings.join(', ') },
  ];
}

/** A history is confirmed only if a release judged it and Chainlink drew its words. */
export function basisOf({ release, chainlink, vrf }: EscrowIdentity): Basis {
  const trusted = [
    !release && TRUSTED_CODE,
    !chainlink && `that the dealer cannot choose the decks through the unknown coordinator ${vrf.coordinator}`,
    'that the dealer kept the cards secret, and took each move that came in time',
    TRUSTED_NODE,
  ];
  return {
    standing: release && chainlink ? 'confirmed' : 'consistent',
    trusted: trusted.filter((one) => one !== false),
  };
}
