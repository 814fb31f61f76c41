import type { Address } from 'viem';
import type { Vrf } from '../vrf/coordinator.ts';

/** Real hosts have used tokens of both kinds. */
export const TOKEN_DECIMALS = [18, 6] as const;

export type TokenDecimals = (typeof TOKEN_DECIMALS)[number];

/** The addresses of a local casino, as plain JSON. */
export interface CasinoDeployment {
  readonly casino: Address;
  readonly game: Address;
  readonly vrf: Vrf;
  readonly vrfProvider: Address;
  /** Answers only when told to, so it also stands for a provider that is stuck. */
  readonly chosenWordProvider: Address;
  readonly banks: Record<TokenDecimals, { readonly token: Address; readonly vault: Address }>;
}
