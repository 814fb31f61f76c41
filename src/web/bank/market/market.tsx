import { useEffect, useMemo } from 'react';
import { tickAt } from '../../../sdk/bank/feed.ts';
import { TOWER_SCALE, towerMultiplier } from '../../../sdk/bank/tower.ts';
import { bank, useAccount } from '../../ui/bank/bank.ts';
import { ignoreIfShown } from '../../ui/bank/errors.ts';
import { indexFeedFor } from '../../ui/bank/store.ts';
import { usePolled } from '../../ui/shell/countdown.ts';
import { Panel } from '../../ui/table/panel.tsx';
import { FigureTable } from '../parts.tsx';
import { IndexChart } from './index-chart.tsx';
import { OrderForm } from './order-form.tsx';
import { Positions } from './positions.tsx';
import './market.css';

const EXAMPLE_MOVES = [0, 1, 2, 3, 5, 10, 20];
const times = (points: number) => `×${(towerMultiplier(points) / TOWER_SCALE).toFixed(3)}`;

export function Market() {
  const account = useAccount();
  const feed = useMemo(() => indexFeedFor(account), [account]);
  const present = usePolled(() => tickAt(feed, bank.time(account)));
  const stored = tickAt(feed, account.clock.time);
  // A tick is drawn only once the bank has stored its passing, so winding the clock forward shows no future to bet on.
  useEffect(() => {
    if (present > stored) bank.post().catch(ignoreIfShown);
  }, [present, stored]);
  return (
    <div className="bank-grid bank-grid-split market">
      <IndexChart feed={feed} tick={stored} />
      <div className="bank-grid market-side">
        <OrderForm />
        <Positions />
      </div>
      <Panel title="The tower of √2">
        <p>
          Each tick multiplies a position’s value. The two multipliers of a move sum to exactly 2, so no way of choosing
          when to close gains on average. They compound fast: a position left alone is usually gone within minutes.
        </p>
        <FigureTable
          caption="Multipliers by the size of the move"
          head={['Move, bp', ...EXAMPLE_MOVES.map(String)]}
          rows={[
            ['Your way', ...EXAMPLE_MOVES.map(times)],
            ['Against', ...EXAMPLE_MOVES.map((points) => times(-points))],
          ]}
        />
        <p className="table-note">
          t(0) = 1, and t(n) is √2 to the power t(n − 1). Values are floored to the cent. The index goes on while this
          page is closed, and so do your positions. One that reaches a million jbits is closed and paid in full.
        </p>
      </Panel>
    </div>
  );
}
