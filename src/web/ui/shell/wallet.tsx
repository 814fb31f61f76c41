import { type Account, inPlay } from '../../../sdk/bank/account.ts';
import { nextRefill, REFILL_CEILING } from '../../../sdk/bank/timer.ts';
import { formatJbits, JBIT } from '../../../sdk/cents.ts';
import { Countdown } from './countdown.ts';
import { LampText } from './lamp-text.tsx';

/** The balance, what is in play, and the time to the next refill. */
export function Wallet({ account }: { account: Account }) {
  const parked = inPlay(account);
  const refill = nextRefill(account);
  return (
    <section className="wallet" aria-label="Your bank">
      <div className="wallet-lines">
        <p>play jbits{parked > 0 && <span data-testid="in-play">, {formatJbits(parked)} in play</span>}</p>
        <p data-testid="refill">
          {refill ? (
            <>
              +{formatJbits(refill.amount)} in <Countdown account={account} inMs={refill.inMs} />
            </>
          ) : (
            `refills below ${REFILL_CEILING / JBIT}`
          )}
        </p>
      </div>
      <p className="wallet-balance" data-testid="balance">
        <LampText text={formatJbits(account.balance)} />
      </p>
    </section>
  );
}
