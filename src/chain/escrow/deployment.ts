import * as v from 'valibot';
import { type Address, getAddress, isAddress } from 'viem';

/** Where an escrow is, as plain JSON. */
export interface EscrowDeployment {
  readonly chainId: number;
  readonly escrow: Address;
  readonly token: Address;
  readonly dealer: Address;
  /** The block that it was deployed in, before which it has no events. */
  readonly block: number;
}

const ADDRESS = 'must be an address: 0x and 40 hex digits, in lower case or with a right checksum';

/** An address, read in its checksummed form. */
export const addressSchema = v.pipe(
  v.string(ADDRESS),
  v.check((text) => isAddress(text), ADDRESS),
  v.transform((text) => getAddress(text)),
);

export const deploymentSchema = v.object({
  chainId: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  escrow: addressSchema,
  token: addressSchema,
  dealer: addressSchema,
  block: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});
