// What can go wrong between a page and a wallet, in words for the player.
import { causesOf } from '../../chain/node-faults.ts';
import { RuleError } from '../../sdk/errors.ts';

export const NO_GAS =
  'This wallet has too little gas for the transaction. Add some of the network’s coin, and try again.';
const NOT_MINED =
  'The transaction has not been mined yet. Look in your wallet before you try again. This page will show it when it is.';
const NO_CHAIN = 'The chain cannot be reached. Try again in a moment.';

/** The codes of EIP-1193, and the one that wallets use for a prompt that is still open. */
const BY_CODE = new Map<unknown, string>([
  [4001, 'You declined in your wallet, so nothing was sent.'],
  [4100, 'Your wallet is locked, or no longer connected to this site. Open it, and connect again.'],
  [4900, 'Your wallet is offline. Try again when it is back.'],
  [-32002, 'Your wallet is already asking you something. Open it, and answer that first.'],
]);

export function walletErrorMessage(error: unknown): string {
  if (error instanceof RuleError) return error.message;
  const faults = causesOf(error);
  for (const { code, name, message = '' } of faults) {
    const known = BY_CODE.get(code);
    if (known) return known;
    if (/insufficient funds|enough funds|exceeds (the )?balance/i.test(message)) return NO_GAS;
    if (name === 'WaitForTransactionReceiptTimeoutError') return NOT_MINED;
    if (name === 'HttpRequestError' || name === 'TimeoutError') return NO_CHAIN;
  }
  return faults[0]?.shortMessage ?? faults[0]?.message ?? String(error);
}
