// What every check against a chain says of the node, and of the code that it found there.
import type { Hex } from '../bytes.ts';
import type { Check } from './report.ts';

export const TRUSTED_NODE = 'that the node tells the truth about the chain';

export interface CodeIdentity {
  /** keccak256 of the code as it is deployed, which is the hash that explorers show. */
  readonly codeHash: Hex;
  /** The release whose instructions these are, such as "Replay v2". It is null for any other code. */
  readonly release: string | null;
  /** Whether the hash of the source text is the release's too. A changed comment or line ending makes this false. */
  readonly exact: boolean;
}

/** Unknown code is no fault, so the step is then marked as assumed. `same` says how far an exact match goes. */
export function codeCheck(name: string, { codeHash, release, exact }: CodeIdentity, same = 'byte for byte'): Check {
  if (!release) {
    const detail = `This is not the code of any release, so it may follow other rules. Its hash is ${codeHash}.`;
    return { name, ok: true, assumed: true, detail };
  }
  const match = exact ? same : 'compiled from another text of the same instructions';
  return { name, ok: true, detail: `This is ${release}, ${match}. Its hash is ${codeHash}.` };
}
