import { useState } from 'react';
import { type Account, inPlay } from '../../../sdk/bank/account.ts';
import { nextRelease } from '../../../sdk/bank/reserve.ts';
import { nextRefill } from '../../../sdk/bank/timer.ts';
import { formatJbits, JBIT } from '../../../sdk/cents.ts';
import { bank } from '../bank/bank.ts';
import type { Snapshot } from '../bank/store.ts';
import { Countdown } from './countdown.ts';
import { download } from './download.ts';

export function Notices({ snapshot: { account, durable, failure } }: { snapshot: Snapshot }) {
  return (
    <>
      {!durable && (
        <p className="notice" role="status">
          This browser denies storage, so you are playing from memory. These jbits are gone when you leave or reload the
          page. Allow site data to keep them.
        </p>
      )}
      {failure && (
        <p className="notice notice-bad" role="alert">
          {failure}
        </p>
      )}
      {account && <HowToEarn account={account} />}
    </>
  );
}

function HowToEarn({ account }: { account: Account }) {
  // A stake in an unfinished hand is not lost yet, and a notice during the hand would shift the table on the screen.
  const playable = account.balance + inPlay(account) - inPlay(account, 'reserve') - inPlay(account, 'market');
  if (playable >= JBIT) return null;
  const refill = nextRefill(account);
  const coming = refill ?? nextRelease(account);
  return (
    <section className="notice" aria-label="How to earn jbits">
      <p>
        <b>{account.balance === 0 ? 'Your bank is empty.' : 'Less than 1 jbit is left.'}</b> Earn up to 8 a day in{' '}
        <a href="/bank/#memory">Memory 51</a>
        {inPlay(account, 'market') > 0 && (
          <>
            , or close a <a href="/bank/#market">market position</a>
          </>
        )}
        .{' '}
        {coming && (
          <>
            The {refill ? 'timer adds' : 'reserve releases'} {formatJbits(coming.amount)} in{' '}
            <Countdown account={account} inMs={coming.inMs} />, even while you are away.
          </>
        )}
      </p>
    </section>
  );
}

/** Replaces the page while the stored bank cannot be read. */
export function Recovery({ reason }: { reason: string }) {
  const [asking, setAsking] = useState(false);
  const [problem, setProblem] = useState('');
  const attempt = (action: () => Promise<void>) => () => action().catch((error: Error) => setProblem(error.message));
  const save = attempt(async () => download('replay-bank-unreadable.json', await bank.dump()));
  return (
    <section className="notice notice-bad" aria-labelledby="recovery">
      <h2 id="recovery">Your bank cannot be read</h2>
      <p role="alert">{reason}</p>
      <p>
        It has been kept exactly as it is, and nothing will be written to it. Download a copy before you replace it.
      </p>
      <div className="button-row">
        <button type="button" className="key-button key-button-go" onClick={save}>
          Download the stored bank
        </button>
        <button type="button" className="key-button" aria-expanded={asking} onClick={() => setAsking(!asking)}>
          {asking ? 'Keep it' : 'Start a fresh bank…'}
        </button>
      </div>
      {asking && (
        <>
          <p>This erases its jbits, receipts, saved games and seats at tables, for good.</p>
          <div className="button-row">
            <button type="button" className="key-button key-button-stop" onClick={attempt(() => bank.startAfresh())}>
              Erase it and start with 8 jbits
            </button>
          </div>
        </>
      )}
      {problem && <p role="alert">That did not work: {problem}</p>}
    </section>
  );
}
