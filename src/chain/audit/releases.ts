// Tells whether deployed code is this project's. A sweep samples what a contract does, but a hash covers all of it.
import { type Address, bytesToHex, type Client, getAddress, type Hex, hexToBytes, keccak256 } from 'viem';
import { getCode } from 'viem/actions';
import type { CodeIdentity } from '../../sdk/verify/chain-basis.ts';
import { RELEASES, type Release } from './release-list.ts';

const WORD_BYTES = 32;
/** The compiler ends the code with a hash of the source text, and then 11 bytes that give its own version. */
const SOURCE_HASH_FROM_END = WORD_BYTES + 11;

/** The hashes that a release is listed under, for code that has zeros in place of its immutables. */
export function hashesOf(code: Uint8Array): Pick<Release, 'codeHash' | 'instructionsHash'> {
  const instructions = code.slice().fill(0, -SOURCE_HASH_FROM_END, WORD_BYTES - SOURCE_HASH_FROM_END);
  return { codeHash: keccak256(code), instructionsHash: keccak256(instructions) };
}

const wordAt = (code: Uint8Array, start: number) => bytesToHex(code.subarray(start, start + WORD_BYTES));

function identify(hex: Hex, contract: Release['contract']) {
  const code = hexToBytes(hex);
  const codeHash = keccak256(code);
  for (const release of RELEASES.filter((listed) => listed.contract === contract)) {
    const immutables = Object.values(release.immutables);
    // A forged constructor could show one coordinator in `vrfConfig` and obey another, so every copy must agree.
    if (immutables.some((starts) => new Set(starts.map((start) => wordAt(code, start))).size > 1)) continue;
    const blanked = code.slice();
    for (const start of immutables.flat()) blanked.fill(0, start, start + WORD_BYTES);
    const hashes = hashesOf(blanked);
    if (hashes.instructionsHash !== release.instructionsHash) continue;
    return {
      identity: { codeHash, release: `${contract} v${release.version}`, exact: hashes.codeHash === release.codeHash },
      addressIn: (immutable: string) => getAddress(`0x${wordAt(code, release.immutables[immutable][0]).slice(-40)}`),
    };
  }
  return { identity: { codeHash, release: null, exact: false } };
}

export function identifyFacet(code: Hex): CodeIdentity {
  return identify(code, 'Replay').identity;
}

/**
 * An escrow is a release's only if its token is too, and the token names this escrow. The values that its deployer
 * chose, which are the dealer and the VRF settings, may be any.
 */
export async function identifyEscrow(client: Client, address: Address): Promise<CodeIdentity> {
  const codeAt = async (at: Address) => (await getCode(client, { address: at })) ?? '0x';
  const escrow = identify(await codeAt(address), 'TableEscrow');
  if (!escrow.addressIn) return escrow.identity;
  const token = identify(await codeAt(escrow.addressIn('TOKEN')), 'Jbit');
  if (token.addressIn?.('ESCROW') !== getAddress(address)) return { ...escrow.identity, release: null, exact: false };
  return { ...escrow.identity, exact: escrow.identity.exact && token.identity.exact };
}
