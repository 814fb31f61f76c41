import { useState } from 'react';
import { openTable } from '../../../client/http.ts';
import { type Claim, claimsSlot, reconcile } from '../../../client/play/claims.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { bank, useBank, useSlot } from '../bank/bank.ts';
import { KeyButton } from './key-button.tsx';
import { Panel } from './panel.tsx';
import { tableLink } from './route.ts';
import { useService } from './site-config.ts';
import './layout.css';

interface OpenTableProps {
  game: string;
  /** For a table of another kind than play: what to ask the service for, the button, and the table's link. */
  terms?: object;
  label?: string;
  hotkey?: string;
  link?: (table: string) => string;
}

/** Opens a table in one click and goes to it, or says that the site has no service. */
export function OpenTable({ game, terms, label = 'Open a table', hotkey = 'T', link }: OpenTableProps) {
  const service = useService();
  const [opening, setOpening] = useState(false);
  const [problem, setProblem] = useState('');
  if (service && 'problem' in service) return <p className="table-note">{service.problem}</p>;

  async function open(url: string) {
    setOpening(true);
    try {
      const table = await openTable(url, game, terms);
      location.assign(link?.(table) ?? tableLink(game, table));
    } catch (error) {
      setProblem((error as Error).message);
    }
    setOpening(false);
  }

  return (
    <>
      <KeyButton hotkey={hotkey} tone="go" disabled={!service || opening} onClick={() => service && open(service.url)}>
        {label}
      </KeyButton>
      {problem && (
        <p className="table-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

function writeOff({ id }: Claim, worth: string) {
  if (!confirm(`Give up ${worth} jbits for good? Do this only if the table’s service will never be back.`)) return;
  // A failed write shows in the bank's own notice.
  bank.transact(claimsSlot, (claims) => reconcile(claims, id, { answers: new Map(), gone: true })).catch(() => {});
}

/** The tables at which this browser still has jbits. */
export function OpenSeats() {
  const pockets = useBank().account?.pockets ?? [];
  const claims = useSlot(claimsSlot)?.open.filter(({ status }) => status !== 'paid') ?? [];
  if (claims.length === 0) return null;
  return (
    <Panel title="Your jbits at tables">
      {claims.map((claim) => {
        const worth = formatJbits(pockets.find(({ id }) => id === claim.id)?.value ?? 0);
        return (
          <div key={claim.id} className="open-seat">
            <span>
              <b>{worth}</b> as <bdi>{claim.name}</bdi> at {claim.game} table {claim.table.slice(0, 6)}
            </span>
            <a className="key-button key-button-go" href={tableLink(claim.game, claim.table)}>
              Return to the table
            </a>
            <button type="button" className="key-button" onClick={() => writeOff(claim, worth)}>
              Write off {worth}
            </button>
          </div>
        );
      })}
      <p className="table-note">
        A seat left for five minutes is cashed out, and its jbits come back here by themselves.
      </p>
    </Panel>
  );
}
