import { formatJbits } from '../../../sdk/cents.ts';
import { useSecondsLeft } from '../../ui/table/turn-clock.tsx';
import { type EscrowProps, Short } from './parts.tsx';
import { ConnectWallet, WalletButton } from './wallet-button.tsx';

function minutes(seconds: number): string {
  const count = Math.ceil(seconds / 60);
  return `${count} minute${count === 1 ? '' : 's'}`;
}

/** The ways out that need nobody but the chain. */
export function Exit(props: EscrowProps) {
  const { session, state } = props;
  const { own, wallet, chain } = state;
  const { hand, handNumber = 0 } = chain.table ?? {};
  // A chain that mines on demand is behind the clock, and one under test can be ahead of it.
  const left = Math.min(useSecondsLeft((hand?.deadline ?? 0) * 1000), (hand?.deadline ?? 0) - chain.time);
  const running = Boolean(hand) && left > 0;
  const expired = Boolean(hand) && !running;
  if (!own) return null;
  const worth = formatJbits(own.stack + own.held + own.topUp);

  return (
    <>
      <p>
        The contract holds <b>{worth}</b> for you{hand && own.dealtIn && `, as before hand ${handNumber}`}.{' '}
        {own.leaving && 'You have asked to leave, and are paid when the hand ends. '}
        {running && `If hand ${handNumber} is not settled within ${minutes(left)}, you can void it.`}
        {expired && `Hand ${handNumber} was not settled in time, and can now be voided.`}
      </p>
      {wallet.address !== own.wallet ? (
        <>
          <p className="table-note">
            To leave without the dealer, connect wallet <Short hex={own.wallet} />.
          </p>
          {!wallet.address && <ConnectWallet {...props} />}
        </>
      ) : (
        <div className="button-row wallet-row">
          {!(own.leaving && running) && (
            <WalletButton hotkey="X" tone="stop" run={() => session.walletActions.leave()}>
              {running && 'Leave by wallet when this hand ends'}
              {expired && `Void hand ${handNumber} and cash out ${worth}`}
              {!hand && `Leave by wallet with ${worth}`}
            </WalletButton>
          )}
          {expired && !own.leaving && (
            <WalletButton hotkey="H" run={() => session.walletActions.voidHand(handNumber)}>
              Void hand {handNumber} and stay
            </WalletButton>
          )}
        </div>
      )}
    </>
  );
}
