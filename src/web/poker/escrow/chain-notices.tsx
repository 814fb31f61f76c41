import type { EventNamed } from '../../../client/escrow/chain-watcher.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { KeyButton } from '../../ui/table/key-button.tsx';
import { Notice } from '../../ui/table/notices.tsx';
import { type EscrowProps, Short } from './parts.tsx';
import { WalletButton } from './wallet-button.tsx';

function CashedOut({ session, state: { chain, wallet, own } }: EscrowProps) {
  const player = wallet.address ?? session.seatKey.saved?.wallet;
  const paid = chain.events.findLast(
    (event): event is EventNamed<'CashedOut'> => event.eventName === 'CashedOut' && event.args.player === player,
  );
  if (own || !paid) return null;
  return (
    <Notice>
      You have left this table. {formatJbits(Number(paid.args.amount))} on-chain jbits went to your wallet in
      transaction <Short hex={paid.transactionHash} />.
    </Notice>
  );
}

/** What the chain, the wallet and this page's own checks have to say. */
export function ChainNotices(props: EscrowProps) {
  const { session, state } = props;
  const { chain, wallet, doing, own, failure } = state;
  return (
    <>
      {failure && (
        <>
          <Notice tone="bad">
            <b>Warning: this table does not match this page’s own record.</b> {failure.name}: {failure.detail}
            {own && !own.leaving && ' You may want to leave, which the dealer cannot stop.'}
          </Notice>
          <KeyButton hotkey="Escape" onClick={() => session.dismiss(failure)}>
            Hide this warning
          </KeyButton>
        </>
      )}
      {chain.unreachable && <Notice tone="bad">This page cannot read the chain. Still trying…</Notice>}
      {wallet.wrongNetwork && (
        <>
          <Notice tone="bad">{session.wallets.wrongNetworkMessage}</Notice>
          <WalletButton hotkey="N" run={() => session.wallets.switchNetwork()}>
            Switch network
          </WalletButton>
        </>
      )}
      {doing && (
        <Notice>
          {doing}… {wallet.offer?.provider && 'Your wallet may be waiting for you.'}
        </Notice>
      )}
      <CashedOut {...props} />
    </>
  );
}
