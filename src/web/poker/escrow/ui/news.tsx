import { formatJbits } from '../../../../sdk/cents.ts';
import { Notice } from '../../../ui/table/table-layout.tsx';
import type { EventNamed } from '../chain/hand-events.ts';
import type { AtTable } from '../session.ts';
import { Short } from './short.tsx';
import { WalletButton } from './wallet-button.tsx';

/** The first check that failed. It stays on show, whatever hands follow. */
export function firstFailure({ reports }: AtTable['state']) {
  return [...reports.values()].flatMap(({ checks }) => checks).find(({ ok }) => !ok);
}

function CashedOut({ session, state: { chain, wallet, own } }: AtTable) {
  const player = wallet.address ?? session.keyring.saved?.wallet;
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
export function ChainNews(at: AtTable) {
  const { session, state } = at;
  const { chain, wallet, doing, own } = state;
  const failure = firstFailure(state);
  return (
    <>
      {failure && (
        <Notice tone="bad">
          <b>Warning: this table does not match this page’s own record.</b> {failure.name}: {failure.detail}
          {own && !own.leaving && ' You may want to leave, which the dealer cannot stop.'}
        </Notice>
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
      <CashedOut {...at} />
    </>
  );
}
