import { useEffect } from 'react';
import { type Claim, type Claims, claimsSlot } from '../../../client/play/claims.ts';
import { TableSession } from '../../../client/play/session.ts';
import { TIMING } from '../../../sdk/table/limits.ts';
import { bank } from '../bank/bank.ts';

const LONGEST_VISIT = 20_000;
// A visit counts as being connected, so the next must come after an abandoned seat has been cashed out.
const BETWEEN_VISITS = TIMING.absence + 60_000;

/** Calls on a claim's table just long enough to finish a buy-in or collect a cash-out. Returns a way to hang up. */
function visit(claim: Claim): () => void {
  const { service, game, table } = claim;
  const session = new TableSession({ service, game, table }, bank, { plays: false });
  const timer = setTimeout(hangUp, LONGEST_VISIT);
  function hangUp() {
    clearTimeout(timer);
    session.stop();
  }
  session.subscribe(() => {
    const { link, view, claim } = session.snapshot();
    const stays =
      view?.you && !view.seats[view.you.seat]?.leaving && claim?.status === 'seated' && claim.topUps.length === 0;
    if (stays || (link === 'live' && !claim)) setTimeout(hangUp);
  });
  return hangUp;
}

/** Settles this browser's claims on every table but `except`, now and from time to time. */
export function useClaimSweep(except?: string): void {
  useEffect(() => {
    let visits: (() => void)[] | null = [];
    async function sweep() {
      await bank.watch(claimsSlot);
      await bank.refresh();
      const claims = bank.snapshot().slots.get(claimsSlot.name) as Claims | undefined;
      visits &&= (claims?.open ?? []).filter(({ table }) => table !== except).map(visit);
    }
    void sweep();
    const timer = setInterval(sweep, BETWEEN_VISITS);
    return () => {
      clearInterval(timer);
      for (const hangUp of visits ?? []) hangUp();
      visits = null;
    };
  }, [except]);
}
