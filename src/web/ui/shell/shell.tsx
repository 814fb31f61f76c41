import { Fragment } from 'react';
import type { Account } from '../../../sdk/bank/account.ts';
import { useBank } from '../bank/bank.ts';
import { Frame, type FrameProps } from './frame.tsx';
import { Notices, Opening, Recovery } from './notices.tsx';
import { Wallet } from './wallet.tsx';

const PLAY_MONEY =
  'Jbits are free play money, kept in this browser. They are not the on-chain token of escrowed tables.';

interface ShellProps extends FrameProps {
  /** The account to show in place of the live one, so that the balance does not give away a result before the cards do. */
  wallet?: Account;
}

/** The frame of a page that uses jbits. Its children are shown once the bank is open, and never while it is unreadable. */
export function Shell({ children, wallet, ...frame }: ShellProps) {
  const snapshot = useBank();
  const { unreadable } = snapshot;
  const account = snapshot.account && (wallet ?? snapshot.account);
  return (
    <Frame {...frame} corner={account && <Wallet account={account} />} foot={PLAY_MONEY}>
      {unreadable ? <Recovery reason={unreadable} /> : <Notices snapshot={{ ...snapshot, account }} />}
      {!account && !unreadable && !snapshot.failure && <Opening />}
      <Fragment key={snapshot.restores}>{account && children}</Fragment>
    </Frame>
  );
}
