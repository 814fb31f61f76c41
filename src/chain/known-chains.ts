import type { Address } from 'viem';

interface KnownChain {
  readonly name: string;
  /** Chainlink's own coordinator for VRF v2.5, from https://docs.chain.link/vrf/v2-5/supported-networks. */
  readonly coordinator: Address;
}

/** By chain id. Gas is paid in ether on all of them. */
export const KNOWN_CHAINS: ReadonlyMap<number, KnownChain> = new Map<number, KnownChain>([
  [1, { name: 'Ethereum', coordinator: '0xD7f86b4b8Cae7D942340FF628F82735b7a20893a' }],
  [11_155_111, { name: 'Sepolia', coordinator: '0x9DdfaCa8183c41ad55329BdeeD9F6A8d53168B1B' }],
  [8453, { name: 'Base', coordinator: '0xd5D517aBE5cF79B7e95eC98dB0f0277788aFF634' }],
  [84_532, { name: 'Base Sepolia', coordinator: '0x5C210eF41CD1a72de73bF76eC39637bB0d3d7BEE' }],
  [42_161, { name: 'Arbitrum One', coordinator: '0x3C0Ca683b403E37668AE3DC4FB62F4B29B6f7a3e' }],
  [421_614, { name: 'Arbitrum Sepolia', coordinator: '0x5CE8D5A2BC84beb22a398CCA51996F7930313D61' }],
]);

export function chainName(chainId: number): string {
  return KNOWN_CHAINS.get(chainId)?.name ?? `chain ${chainId}`;
}
