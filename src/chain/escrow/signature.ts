import {
  type Address,
  compactSignatureToSignature,
  hashTypedData,
  isAddressEqual,
  parseSignature,
  recoverAddress,
  serializeSignature,
  type TypedDataDefinition,
  zeroHash,
} from 'viem';
import { type Hex, toWord } from '../../sdk/bytes.ts';

/** The compact form of ERC-2098, which the contract takes. */
export interface CompactSignature {
  readonly r: Hex;
  readonly vs: Hex;
}

const CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;

/** Packs the 65 bytes that a wallet gives, or none. A high `s`, which the contract would refuse, is mirrored. */
export function toCompact(signature: Hex | null | undefined): CompactSignature {
  if (!signature) return { r: zeroHash, vs: zeroHash };
  const { r, s, yParity } = parseSignature(signature);
  const high = BigInt(s) > CURVE_ORDER / 2n;
  const parity = BigInt(high ? 1 - yParity : yParity);
  return { r, vs: toWord((parity << 255n) | (high ? CURVE_ORDER - BigInt(s) : BigInt(s))) };
}

export function fromCompact({ r, vs }: CompactSignature): Hex {
  return serializeSignature(compactSignatureToSignature({ r, yParityAndS: vs }));
}

/**
 * Whether the contract would take `signature` as that of `signer`. It never throws. A dealer must ask this of every
 * signature as it arrives, since one that fails at the settlement can cost the whole hand.
 */
export async function isSignedBy(
  message: TypedDataDefinition,
  signature: Hex | CompactSignature,
  signer: Address,
): Promise<boolean> {
  try {
    const compact = typeof signature === 'string' ? toCompact(signature) : signature;
    const recovered = await recoverAddress({ hash: hashTypedData(message), signature: fromCompact(compact) });
    return isAddressEqual(recovered, signer);
  } catch {
    return false;
  }
}
