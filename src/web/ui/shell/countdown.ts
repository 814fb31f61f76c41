import { useSyncExternalStore } from 'react';
import type { Account } from '../../../sdk/bank/account.ts';
import { bank } from '../bank/bank.ts';

function everyMoment(update: () => void): () => void {
  const interval = setInterval(update, 250);
  return () => clearInterval(interval);
}

/** The whole seconds left of a wait that was `inMs` long when the account was last written. */
export function useSecondsLeft(account: Account, inMs: number): number {
  return useSyncExternalStore(everyMoment, () =>
    Math.max(0, Math.ceil((account.clock.time + inMs - bank.time(account)) / 1000)),
  );
}

/** That wait as minutes and seconds, counting down. */
export function Countdown({ account, inMs }: { account: Account; inMs: number }): string {
  const seconds = useSecondsLeft(account, inMs);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
