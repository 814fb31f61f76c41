import type { AtTable } from '../../../client/escrow/session.ts';
import { Panel } from '../../ui/table/panel.tsx';
import { DeadEnd } from '../../ui/table/shared-table.tsx';
import { Notice } from '../../ui/table/table-layout.tsx';
import { Exit } from './exit.tsx';
import { HandStatus } from './hand-status.tsx';
import { ChainNews } from './news.tsx';
import { OnChain, Trust } from './panels.tsx';
import { ConnectWallet } from './wallet-button.tsx';

function trouble({ session, state: { view, link, error } }: AtTable): string | undefined {
  if (!session.hasService) return 'This site has no table service, so no hand can be played.';
  if (link === 'ended') return error?.message || 'The table service has turned this page away.';
  if (view) return 'What the table service sends is not a table of this escrow, so no hand can be played.';
  return link === 'lost' ? 'The table service cannot be reached. Still trying…' : undefined;
}

function Seat(at: AtTable) {
  const { own, wallet, chain } = at.state;
  if (!chain.table) return <p>Reading the chain…</p>;
  if (chain.table.phase === 'unopened') return <p>The chain has no such table, so it holds no jbits for it.</p>;
  if (own) return <Exit {...at} />;
  if (wallet.address) return <p>This wallet has no jbits at this table.</p>;
  return (
    <>
      <p>If you have a seat here, connect its wallet to take your jbits back.</p>
      <ConnectWallet {...at} />
    </>
  );
}

/** The table as the chain alone has it. */
export function WithoutDealer(at: AtTable) {
  const problem = trouble(at);
  if (!problem && !at.state.own) return <Notice>Connecting to the table…</Notice>;
  return (
    <div className="chain-only">
      {problem ? <DeadEnd>{problem}</DeadEnd> : <Notice>Connecting to the table…</Notice>}
      <ChainNews {...at} />
      <Panel title="Your seat">
        <Seat {...at} />
      </Panel>
      <HandStatus state={{ ...at.state, view: undefined, entries: [] }} />
      <OnChain {...at} />
      <Trust />
    </div>
  );
}
