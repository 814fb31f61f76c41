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
        <p>jbits to spend</p>
        {parked > 0 && (
          <p>
            <b data-testid="in-play">plus {formatJbits(parked)} in play</b>
          </p>
        )}
        {refill && (
          <p data-testid="refill">
            +{formatJbits(refill.amount)} in <Countdown account={account} inMs={refill.inMs} />
          </p>
        )}
        {!refill && parked === 0 && <p data-testid="refill">refills below {REFILL_CEILING / JBIT}</p>}
      </div>
      <p className="wallet-balance" data-testid="balance">
        <LampText text={formatJbits(account.balance)} />
      </p>
    </section>
  );
}
