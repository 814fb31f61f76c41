import { useState } from 'react';
import { whyEnded } from '../../../client/connection.ts';
import { claimsSlot } from '../../../client/play/claims.ts';
import { formatJbits, JBIT } from '../../../sdk/cents.ts';
import { useSlot } from '../bank/bank.ts';
import { BuyInForm } from './buy-in-form.tsx';
import type { Connected, Seating } from './shared-table.tsx';
import { Notice } from './table-layout.tsx';

const HOW_IT_ENDED = {
  left: 'You left the table.',
  absent: 'You were away for too long, which counts as leaving.',
  closed: 'Your seat ended with the table.',
};

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }) {
  return (
    <label>
      Your name
      <input size={14} autoComplete="nickname" value={name} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

function JoinForm<View, Entry>({ session, state }: Connected<View, Entry>) {
  const lastName = useSlot(claimsSlot)?.lastName ?? '';
  const [typed, setTyped] = useState<string>();
  const name = typed ?? lastName;
  return (
    <>
      <BuyInForm
        label={(amount) => `Sit down with ${amount}`}
        amountLabel="Buy-in"
        hotkey="Y"
        suggested={20 * JBIT}
        disabled={state.link !== 'live'}
        onSubmit={(cents) => session.sit(name.trim(), cents)}
      >
        <NameField name={name} onChange={setTyped} />
      </BuyInForm>
      <p className="table-note">
        You are watching. A buy-in is 1 to 100 play jbits from this browser’s bank; the service cannot verify buy-ins.
      </p>
    </>
  );
}

/** Says what has become of the connection and the table, and why the last thing asked was refused. */
export function TableNews({ state }: Pick<Seating, 'state'>) {
  const { link, view, refusal } = state;
  return (
    <>
      {link === 'lost' && view.status !== 'closed' && <Notice tone="bad">Connection lost. Reconnecting…</Notice>}
      {link === 'ended' && <Notice tone="bad">{whyEnded(state)} This page is no longer connected.</Notice>}
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      {view.status === 'closing' && <Notice>This table closes when the hand ends.</Notice>}
      {view.status === 'closed' && (
        <Notice>
          This table has closed. <a href={location.pathname}>Back to the lobby</a>
        </Notice>
      )}
    </>
  );
}

/** Says what has become of the table and the seat, and offers a seat to a watcher. */
export function SeatStatus<View, Entry>({ session, state, full }: Connected<View, Entry> & { full: boolean }) {
  const { link, view, claim, cashOut } = state;
  const watching = view.status === 'open' && link !== 'ended' && !view.you && !claim;
  return (
    <>
      <TableNews state={state} />
      {cashOut && (
        <Notice>
          {HOW_IT_ENDED[cashOut.reason]} {formatJbits(cashOut.amount)} jbits went to your bank.
        </Notice>
      )}
      {claim?.status === 'buying' && <Notice>Buying in for {formatJbits(claim.amount)}…</Notice>}
      {watching &&
        (full ? <Notice>You are watching. Every seat is taken.</Notice> : <JoinForm session={session} state={state} />)}
    </>
  );
}
