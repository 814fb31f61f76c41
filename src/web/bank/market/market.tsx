import { useEffect, useMemo } from 'react';
import { tickAt } from '../../../sdk/bank/feed.ts';
import { TOWER_SCALE, towerMultiplier } from '../../../sdk/bank/tower.ts';
import { bank, useAccount } from '../../ui/bank/bank.ts';
import { shownInSnapshot } from '../../ui/bank/errors.ts';
import { feedOf } from '../../ui/bank/store.ts';
import { useLive } from '../../ui/shell/countdown.ts';
import { Panel } from '../../ui/table/panel.tsx';
import { Figures } from '../parts.tsx';
import { IndexChart } from './index-chart.tsx';
import { OrderForm } from './order-form.tsx';
import { Positions } from './positions.tsx';
import './market.css';

const RUNGS = [0, 1, 2, 3, 5, 10, 20];
const times = (points: number) => `×${(towerMultiplier(points) / TOWER_SCALE).toFixed(3)}`;

export function Market() {
  const account = useAccount();
  const feed = useMemo(() => feedOf(account), [account]);
  const present = useLive(() => tickAt(feed, bank.time(account)));
  const stored = tickAt(feed, account.clock.time);
  // A tick is drawn only once the bank has stored its passing, so winding the clock forward shows no future to bet on.
  useEffect(() => {
    if (present > stored) bank.post().catch(shownInSnapshot);
  }, [present, stored]);
  return (
    <div className="desk desk-split market">
      <IndexChart feed={feed} tick={stored} />
      <div className="desk market-side">
        <OrderForm />
        <Positions />
      </div>
      <Panel title="The tower of √2">
        <p>
          Each tick multiplies a position’s value. The two multipliers of a move sum to exactly 2, so no way of choosing
          when to close gains on average. They compound fast: a position left alone is usually gone within minutes.
        </p>
        <Figures
          caption="Multipliers by the size of the move"
          head={['Move, bp', ...RUNGS.map(String)]}
          rows={[
            ['Your way', ...RUNGS.map(times)],
            ['Against', ...RUNGS.map((points) => times(-points))],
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
