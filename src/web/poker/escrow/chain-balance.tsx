import type { AtTable, EscrowState } from '../../../client/escrow/session.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { LampText } from '../../ui/shell/lamp-text.tsx';
import { Short } from './short.tsx';

/** The connected wallet's jbits outside the tables; `undefined` until they have been read. */
export function fundsOf({ chain: { funds }, wallet }: EscrowState) {
  if (!funds || funds.owner !== wallet.address) return undefined;
  return { claimed: funds.claimed, spendable: funds.balance + funds.recoverable };
}

/** Stands where other pages show the bank, in another colour and under another name. */
export function ChainBalance({ state }: AtTable) {
  const { address } = state.wallet;
  const funds = fundsOf(state);
  return (
    <section className="wallet chain-wallet" aria-label="Your wallet on chain">
      <div>
        <p>on-chain jbits</p>
        <p>{address ? <Short hex={address} /> : 'no wallet connected'}</p>
      </div>
      {funds && (
        <p data-testid="chain-balance">
          <LampText text={formatJbits(funds.spendable)} />
        </p>
      )}
    </section>
  );
}
