import { openTable } from '../../../client/http.ts';
import { type Claim, claimsSlot, reconcile } from '../../../client/play/claims.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { bank, useBank, useSlot } from '../bank/bank.ts';
import { browserDeps } from './browser-deps.ts';
import { useService } from './hooks.ts';
import { KeyButton } from './key-button.tsx';
import { Problem, useAttempt } from './notices.tsx';
import { Panel } from './panel.tsx';
import { tableLink } from './route.ts';
import './layout.css';

/** Opens a table in one click and goes to it, or says that the site has no service. */
export function OpenTable(kind: { game: string; escrowed?: boolean }) {
  const service = useService();
  const { running, problem, attempt } = useAttempt();
  if (service && 'problem' in service) return <p className="table-note">{service.problem}</p>;

  const open = (url: string) =>
    attempt(async () => location.assign(tableLink(kind.game, await openTable(browserDeps, url, kind), kind)));
  return (
    <>
      <KeyButton
        hotkey={kind.escrowed ? 'E' : 'T'}
        tone="go"
        disabled={!service || running}
        onClick={() => service && open(service.url)}
      >
        {kind.escrowed ? 'Open an escrowed table' : 'Open a table'}
      </KeyButton>
      <Problem>{problem}</Problem>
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
          <div key={claim.id} className="open-seat button-row">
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
