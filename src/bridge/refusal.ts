import { formatAmount } from '../sdk/replay/receipt/amount.ts';
import type { HostState, Refusal } from './host.ts';

export const CONNECTING: Refusal = { code: 'connecting', message: 'Waiting for the casino.' };

/** Why this wager cannot be placed on the selected ticket now, or null if it can. */
export function refusalOf(state: HostState, wager: bigint): Refusal | null {
  const { balance, limit, token } = state;
  if (state.round) return { code: 'round-running', message: 'A round is running.' };
  if (state.blocked) return state.blocked;
  if (wager <= 0n) return { code: 'no-stake', message: 'The stake must be above 0.' };
  if (balance !== null && wager > balance) {
    return { code: 'over-balance', message: 'The stake is more than your balance.' };
  }
  if (limit.kind === 'asking') return { code: 'limit-pending', message: 'Asking the casino for its limit.' };
  if (limit.kind === 'max' && wager > limit.max) {
    const most = `${formatAmount(limit.max, token.decimals)} ${token.symbol}`;
    return { code: 'over-limit', message: `The limit on this ticket is ${most}.` };
  }
  return null;
}

export function walletRefusal(status: string): Refusal | null {
  switch (status) {
    case 'ready':
      return null;
    case 'disconnected':
      return { code: status, message: 'Connect your wallet in the casino to bet.' };
    case 'setup-required':
      return { code: status, message: 'Finish setting up your wallet in the casino to bet.' };
    case 'session-key-mismatch':
      return { code: status, message: 'Renew your session key in the casino to bet.' };
    default:
      return { code: 'wallet-not-ready', message: 'Your wallet is not ready.' };
  }
}

/** A host's rejection as a short sentence. Only its free text crosses the bridge. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  if (/BetRiskExceedsLimit|WagerAbove|NetWinAbove/.test(text)) return "The stake is over the casino's limit.";
  if (/DeadlineNotPassed/.test(text)) return 'It is too early to cancel. The draw may still come.';
  const line = text.trim().split('\n')[0];
  return `The casino says: ${line.length > 100 ? `${line.slice(0, 97)}...` : line}`;
}
