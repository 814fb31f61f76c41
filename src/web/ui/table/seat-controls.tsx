import type { ReactNode } from 'react';
import { formatJbits, JBIT } from '../../../sdk/cents.ts';
import { BuyInForm } from './buy-in-form.tsx';
import { CopyField } from './copy-field.tsx';
import { KeyButton } from './key-button.tsx';
import { Panel } from './panel.tsx';
import { tableLink } from './route.ts';
import type { Connected, Seating } from './shared-table.tsx';

const LINK_COPIED = 'Copied. Anyone with the link may watch or sit.';

interface SeatPanelProps extends Seating {
  url: string;
  /** Cents topped up that have yet to join the stack. */
  waiting: number;
  /** The cents that there are to top up with, where they are not the bank's. */
  balance?: number;
  /** A deal is on its way, and leaving comes too late to stop it. */
  nextAnteMayBeIn?: boolean;
  children?: ReactNode;
}

/** The link, and what a seated player can do about the seat. `children` are the game's own buttons. */
export function SeatPanel({ session, state, url, waiting, balance, nextAnteMayBeIn, children }: SeatPanelProps) {
  const { view, connection } = state;
  if (view.status === 'closed' || connection === 'ended') return null;
  const { you } = view;
  const seat = you && view.seats[you.seat];
  const disabled = connection !== 'live';

  function close() {
    const others = view.seats.filter(Boolean).length - 1;
    if (others === 0 || confirm('Close this table? Everyone is cashed out, and it never reopens.'))
      session.command('close');
  }

  return (
    <Panel title="This table">
      <CopyField text={url} label="Link to this table" button="Copy link" hotkey="I" copied={LINK_COPIED} />
      {seat?.leaving && <p role="status">You leave when this hand ends, and are cashed out then.</p>}
      {you && seat && !seat.leaving && view.status === 'open' && (
        <>
          <div className="button-row">
            {children}
            <KeyButton
              hotkey="O"
              disabled={disabled}
              onClick={() => session.command(seat.sittingOut ? 'sit-in' : 'sit-out')}
            >
              {seat.sittingOut ? 'Sit back in' : seat.inRound ? 'Sit out next hand' : 'Sit out'}
            </KeyButton>
          </div>
          <BuyInForm
            label={(amount) => `Top up ${amount}`}
            amountLabel="Top-up"
            hotkey="U"
            suggested={5 * JBIT}
            balance={balance}
            disabled={disabled}
            onSubmit={(cents) => session.topUp(cents)}
          />
          {waiting > 0 && <p role="status">{formatJbits(waiting)} will join your stack between hands.</p>}
          <div className="button-row">
            <KeyButton hotkey="L" tone="stop" disabled={disabled} onClick={() => session.command('leave')}>
              {seat.inRound
                ? 'Leave and cash out when this hand ends'
                : `Leave and cash out ${formatJbits(you.cashOut)}${nextAnteMayBeIn ? ', less any new ante' : ''}`}
            </KeyButton>
            {view.host === you.seat && (
              <KeyButton hotkey="Q" tone="stop" disabled={disabled} onClick={close}>
                Close table
              </KeyButton>
            )}
          </div>
        </>
      )}
    </Panel>
  );
}

/** The seat's panel at a play table. */
export function SeatControls<View, Entry>(props: Connected<View, Entry> & { children?: ReactNode }) {
  const { game, connection } = props.session;
  const waiting = props.state.claim?.topUps.reduce((sum, { amount }) => sum + amount, 0) ?? 0;
  return <SeatPanel {...props} url={tableLink(game, connection.address.table)} waiting={waiting} />;
}
