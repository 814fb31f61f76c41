import * as v from 'valibot';
import { TIMING } from '../../sdk/table/limits.ts';
import { type Claim, claimsIn, claimsSlot } from './claims.ts';
import { type PlayDeps, PlaySession } from './session.ts';

const LONGEST_VISIT = 20_000;
// A visit counts as being connected, so the next must come after an abandoned seat has been cashed out.
const BETWEEN_VISITS = TIMING.absence + 60_000;

/** Connects to a claim's table just long enough to finish a buy-in or collect a cash-out. Returns a way to stop. */
function visit({ service, game, table }: Claim, deps: PlayDeps): () => void {
  // Settling needs nothing of the game, so the game's parts of a message are not read.
  const schemas = { game, view: v.unknown(), entry: v.unknown() };
  const session = new PlaySession({ service, table }, schemas, deps, { plays: false });
  const timer = setTimeout(stop, LONGEST_VISIT);
  const unsubscribe = session.state.listen(({ connection, view, claim }) => {
    const stays =
      view?.you && !view.seats[view.you.seat]?.leaving && claim?.status === 'seated' && claim.topUps.length === 0;
    if (stays || (connection === 'live' && !claim)) setTimeout(stop);
  });
  function stop() {
    clearTimeout(timer);
    unsubscribe();
    session.stop();
  }
  return stop;
}

/** Settles the bank's claims on every table but `except`, at once and from time to time. Returns a way to stop. */
export function sweepClaims(deps: PlayDeps, except?: string): () => void {
  const { bank } = deps;
  let visits: (() => void)[] = [];
  let stopped = false;
  async function sweep() {
    await bank.watch(claimsSlot);
    await bank.refresh();
    if (stopped) return;
    visits = (claimsIn(bank)?.open ?? []).filter(({ table }) => table !== except).map((claim) => visit(claim, deps));
  }
  void sweep();
  const timer = setInterval(sweep, BETWEEN_VISITS);
  return () => {
    stopped = true;
    clearInterval(timer);
    for (const stop of visits) stop();
  };
}
