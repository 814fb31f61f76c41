import { inPlay } from '../../../sdk/bank/account.ts';
import { nextRefill } from '../../../sdk/bank/timer.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { LIMITS } from '../../../sdk/table/limits.ts';
import { useAccount } from '../bank/bank.ts';
import { Countdown } from '../shell/countdown.ts';

/** Says that the bank cannot pay what `need` names, and promises only the help that is really on its way. */
export function ShortOfJbits({ need }: { need: string }) {
  const account = useAccount();
  const refill = nextRefill(account);
  const parked = inPlay(account);
  return (
    <p className="table-notice">
      {need} and your bank holds {formatJbits(account.balance)}.{' '}
      {parked > 0 && `Another ${formatJbits(parked)} of yours is in play. `}
      {refill && (
        <>
          You get {formatJbits(refill.amount)} free in <Countdown account={account} inMs={refill.inMs} />.{' '}
        </>
      )}
      <a href="/bank/">Open the bank</a>
    </p>
  );
}

/** Advises a top-up only if the bank can pay for one. */
export function TopUpAdvice() {
  const { balance } = useAccount();
  if (balance >= LIMITS.minBuyIn) return <>Top up to be dealt in.</>;
  return <>Your bank holds {formatJbits(balance)}, which is too little for a top-up.</>;
}
