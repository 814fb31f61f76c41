import { useMemo } from 'react';
import { checkLastShoe, type Observations } from '../../client/play/check-blackjack-shoe.ts';
import type { LogEntry } from '../../sdk/blackjack/log.ts';
import type { DealView } from '../../sdk/blackjack/view.ts';
import { Panel } from '../ui/table/panel.tsx';
import { Verdict } from '../ui/table/verdict.tsx';

interface ShoePanelProps extends Observations {
  deal: DealView | null;
  entries: readonly LogEntry[];
}

/** The commitment to the shoe in play, and this browser's verdict on the one before it. */
export function ShoePanel({ deal, entries, observed, secrets }: ShoePanelProps) {
  const last = useMemo(() => checkLastShoe(entries, { observed, secrets }), [entries, observed, secrets]);
  return (
    <Panel title="The shoe" className="bj-shoe-panel">
      {deal ? (
        <p className="table-note">
          Shoe {deal.shoe} was sealed before its first card, and is opened when it is retired.{' '}
          <code data-testid="commitment">{deal.deckHash.slice(2)}</code>
        </p>
      ) : (
        <p className="table-note">
          Each shoe is sealed with a hash when it is shuffled, and opened when it is retired.
        </p>
      )}
      {last && <Verdict {...last} />}
    </Panel>
  );
}
